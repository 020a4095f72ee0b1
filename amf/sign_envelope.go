package amf

import (
	"errors"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// SignEnvelope is like [Sign] for an envelope that is already JSON, in any
// spelling. It keeps a given id and sentAt, fills in a missing amf, id or sentAt,
// and replaces any signature. Unknown members of the envelope are kept, unsigned.
func SignEnvelope(envelope []byte, key Signer, options ...SignOption) ([]byte, error) {
	s := newSignSettings(options)
	d, err := parse(envelope, s.limits)
	if err != nil {
		return nil, err
	}
	defer d.Release()
	if !d.Root().Is(jsonrt.KindObject) {
		return nil, Validate(envelope, s.limits)
	}
	wire, err := s.signDraft(key, func(e *jsonrt.Encoder) { s.complete(e, d) })
	if err != nil {
		return nil, placeIn(d, err)
	}
	return wire, nil
}

// complete writes the envelope d with the members that signing supplies.
func (s *signSettings) complete(e *jsonrt.Encoder, d *jsonrt.Doc) {
	e.BeginObject()
	for m := d.Root().FirstMember(); m != d.Root().Next(); m = m.Next() {
		if memberIndex(d.Name(m)) != signatureMember {
			copyMember(e, d, m)
		}
	}
	found := findMembers(d)
	if found[versionMember] == nil {
		e.Write(wireOpening[1:])
	}
	if found[idMember] == nil {
		e.Name(memberNames[idMember])
		e.String(s.messageID())
	}
	if found[sentAtMember] == nil {
		e.Name(memberNames[sentAtMember])
		e.String(string(s.timestamp()))
	}
	e.Write(blankSignature)
	e.EndObject()
}

// placeIn moves the places in err from the completed draft to the caller's text d.
func placeIn(d *jsonrt.Doc, err error) error {
	if invalid, ok := errors.AsType[*ValidationError](err); ok {
		for i, violation := range invalid.Violations {
			invalid.Violations[i].Offset = d.Find(violation.Pointer).Offset()
		}
	} else if _, ok := errors.AsType[*SyntaxError](err); ok {
		if _, original := d.AppendStringify(nil, d.Root()); original != nil {
			return refuse(ErrMalformed, original)
		}
	}
	return err
}

// appendUnsignedMembers adds the unknown members of the stringified d to wire.
func appendUnsignedMembers(wire []byte, d *jsonrt.Doc) []byte {
	wire = wire[:len(wire)-1]
	for m := d.Root().FirstMember(); m != d.Root().Next(); m = m.Next() {
		if memberIndex(d.Name(m)) == unknownMember {
			wire, _ = jsonrt.AppendQuoted(append(wire, ','), d.Name(m)) // the parser has vetted the name
			wire = append(append(wire, ':'), d.Source(m.Value())...)
		}
	}
	return append(wire, '}')
}
