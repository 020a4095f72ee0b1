package amf

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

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
	m, err := verify(d, keys, &settings)
	if err == nil {
		m.keepReceived(wire)
	}
	d.Release()
	if err != nil {
		return nil, err
	}
	if m.sealed && !settings.keepSealed {
		if err := m.unseal(keys, &settings); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// verify checks the signature of a valid envelope, and only then decodes its payload.
func verify(d *jsonrt.Doc, keys Keys, settings *openSettings) (*Message, error) {
	found := findMembers(d)
	if err := found.require(signatureMember + 1); err != nil {
		return nil, refuse(ErrSchema, err)
	}
	m := Message{
		received:  d.KeepInput(),
		id:        d.String(found[idMember]),
		sender:    d.String(found[senderMember]),
		sentAt:    Timestamp(d.String(found[sentAtMember])),
		signature: d.String(found[signatureMember]),
	}
	if recipient := found[recipientMember]; recipient.Is(jsonrt.KindString) {
		m.recipient = d.String(recipient)
	}
	for i := range m.parts {
		m.parts[i] = string(d.Raw(found[i]))
	}
	m.digest = m.parts.digest()
	if err := m.checkSignature(keys, settings); err != nil {
		return nil, err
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

func (p *signedParts) digest() [sha256.Size]byte {
	b := newBuffer()
	b.text = p.appendSignedText(b.text)
	digest := sha256.Sum256(b.text)
	b.release()
	return digest
}

// keepReceived shares the document's copy of wire, unless that was respelt.
func (m *Message) keepReceived(wire []byte) {
	m.received = strings.TrimSpace(m.received)
	if wire = bytes.TrimSpace(wire); m.received != string(wire) {
		m.received = string(wire)
	}
}

var errMismatch = errors.New("the signature does not match: the message was changed, or was signed with another key")

func (m *Message) checkSignature(keys Keys, settings *openSettings) error {
	candidates, err := keys.KeysOf(m.sender)
	if err != nil {
		return fmt.Errorf("amf: looking up the keys of %s: %w", quote(m.sender), err)
	}
	if len(candidates) == 0 {
		return refuse(ErrSignature, fmt.Errorf("%w %s", ErrUnknownSender, quote(m.sender)))
	}
	var cause error
	for _, key := range candidates {
		if key == nil {
			return errNoKey
		}
		err := key.verify(m.digest, m.signature)
		if err == nil {
			notAfter, expires := key.expiry()
			if !expires || !settings.now().After(notAfter) {
				return nil
			}
			err = fmt.Errorf("%w: it was good until %s", ErrKeyExpired, notAfter.Format(time.RFC3339Nano))
		}
		if cause == nil || relevance(err) > relevance(cause) {
			cause = err
		}
	}
	return refuse(ErrSignature, cause)
}

// relevance ranks the failures of a sender's keys by how well they explain a refusal.
func relevance(failure error) int {
	switch {
	case errors.Is(failure, errWantHMAC), errors.Is(failure, errWantEd25519):
		return 0
	case errors.Is(failure, errMismatch):
		return 1
	case errors.Is(failure, ErrKeyExpired):
		return 3
	}
	return 2
}

// quote makes text from a message short and safe to print.
func quote(text string) string {
	const longest = 100
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return fmt.Sprintf("%q", text)
}
