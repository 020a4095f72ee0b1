package amf

import (
	"bytes"
	"strings"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/generated"
)

// Open parses, validates, verifies and decodes one envelope. Keys is a [*Secret],
// a [*PublicKey], a [*Keyring] or your own look-up. A refusal is an [*Error].
// A sealed message needs [UnsealWith] or [KeepSealed].
//
// Open keeps no state, so it does not notice a message that is sent twice, is
// old, or is addressed to another agent. It does not retain wire.
func Open(wire []byte, keys Keys, options ...OpenOption) (*Message, error) {
	if keys == nil {
		return nil, errNoKey
	}
	settings := newOpenSettings(options)
	d, err := parseAsSigned(wire, settings.limits, validateEnvelope)
	if err != nil {
		return nil, err
	}
	m, err := decodeVerified(d, keys, &settings)
	d.Release()
	if err != nil {
		return nil, err
	}
	// The message shares the document's copy of wire, unless that was respelt.
	if wire = bytes.TrimSpace(wire); m.received != string(wire) {
		m.received = string(wire)
	}
	if m.sealed && !settings.keepSealed {
		if err := m.unseal(keys, &settings); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// decodeVerified checks the signature of a valid envelope, and only then decodes it.
func decodeVerified(d *jsonrt.Doc, keys Keys, settings *openSettings) (*Message, error) {
	found := findMembers(d)
	digest, err := verify(d, &found, keys, settings)
	if err != nil {
		return nil, err
	}
	m := Message{
		received:  strings.TrimSpace(d.KeepInput()),
		id:        d.String(found[idMember]),
		sender:    d.String(found[senderMember]),
		sentAt:    Timestamp(d.String(found[sentAtMember])),
		signature: d.String(found[signatureMember]),
		digest:    digest,
	}
	if recipient := found[recipientMember]; recipient.Is(jsonrt.KindString) {
		m.recipient = d.String(recipient)
	}
	for i := range m.parts {
		m.parts[i] = string(d.Raw(found[i]))
	}
	return m.withPayload(d, found[payloadMember])
}

// withPayload returns a copy of m on the heap that holds the decoded payload.
func (m *Message) withPayload(d *jsonrt.Doc, payload *jsonrt.Value) (*Message, error) {
	var opened *Message
	switch d.Tag(payload, "type") {
	case "task-request":
		opened = joinPayload(m, d, payload, generated.TaskRequestCodec.Decode)
	case "task-result":
		opened = joinPayload(m, d, payload, generated.TaskResultCodec.Decode)
	case "error":
		opened = joinPayload(m, d, payload, generated.ErrorPayloadCodec.Decode)
	default:
		opened = new(*m)
		generated.PayloadCodec.Decode(&opened.payload, d, payload)
	}
	if err := d.Err(); err != nil {
		return nil, refuse(ErrSchema, err)
	}
	event, ok := opened.payload.Value.(*Event)
	opened.sealed = ok && event.Topic == sealedTopic
	return opened, nil
}

// joinPayload puts a message and its payload in one allocation. That makes up
// for the one that a payload's optional strings take.
func joinPayload[P any](m *Message, d *jsonrt.Doc, payload *jsonrt.Value, decode jsonrt.Decoder[P]) *Message {
	both := &struct {
		message Message
		payload P
	}{message: *m}
	decode(&both.payload, d, payload)
	both.message.payload.Value = &both.payload
	return &both.message
}
