package amf

import (
	"slices"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

const metadataMember = "metadata"

type metadataEntry struct {
	name  string
	value any
}

func metadataPointer(name string) string {
	return "/payload/" + metadataMember + "/" + jsonrt.EscapeStep(name)
}

// MetadataValue reads one member of the payload's metadata, as [Input] does.
func MetadataValue[T any](m *Message, name string) (T, error) {
	var text Raw
	if metadata := metadataOf(m.Payload()); metadata != nil {
		text = metadata.Extra[name]
	}
	return decodeMember[T](metadataPointer(name), text)
}

func metadataOf(payload Payload) *Metadata {
	switch p := payload.(type) {
	case *TaskRequest:
		return p.Metadata
	case *TaskResult:
		return p.Metadata
	case *Event:
		return p.Metadata
	case *Heartbeat:
		return p.Metadata
	case *ErrorPayload:
		return p.Metadata
	}
	return nil
}

// addMetadata writes a valid envelope with entries set in its
// payload's metadata. Working on tokens serves payloads of any Go type.
func addMetadata(e *jsonrt.Encoder, d *jsonrt.Doc, entries []metadataEntry) {
	e.BeginObject()
	for m := d.Root().FirstMember(); m != d.Root().Next(); m = m.Next() {
		if name := d.Name(m); name == "payload" {
			e.Name(name)
			encodeWithMetadata(e, d, m.Value(), entries)
		} else {
			copyMember(e, d, m)
		}
	}
	e.EndObject()
}

func encodeWithMetadata(e *jsonrt.Encoder, d *jsonrt.Doc, payload *jsonrt.Value, entries []metadataEntry) {
	e.BeginObject()
	for m := payload.FirstMember(); m != payload.Next(); m = m.Next() {
		if d.Name(m) != metadataMember {
			copyMember(e, d, m)
		}
	}
	e.Name(metadataMember)
	e.BeginObject()
	if old := d.Member(payload, metadataMember); old != nil {
		for m := old.FirstMember(); m != old.Next(); m = m.Next() {
			if !hasEntry(entries, d.Name(m)) {
				copyMember(e, d, m)
			}
		}
	}
	for i, entry := range entries {
		text, err := encodeMember(metadataPointer(entry.name), entry.value)
		if err != nil {
			e.Fail(err)
		}
		if text != "" && !hasEntry(entries[i+1:], entry.name) {
			e.Name(entry.name)
			e.Raw(text)
		}
	}
	e.EndObject()
	e.EndObject()
}

func hasEntry(entries []metadataEntry, name string) bool {
	return slices.ContainsFunc(entries, func(entry metadataEntry) bool { return entry.name == name })
}

func copyMember(e *jsonrt.Encoder, d *jsonrt.Doc, member *jsonrt.Value) {
	e.Name(d.Name(member))
	e.Write(d.Source(member.Value()))
	e.Write(",")
}
