package amf

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Sign returns a signed envelope, byte for byte as the TypeScript implementation
// writes it. Key is a [*Secret] or a [*PrivateKey].
//
// It refuses, with an [*Error], whatever [Open] would refuse, and any value that
// would not arrive as it was given: NaN, infinity, invalid UTF-8, or an integer
// that a double would turn into another.
func Sign(sender string, to Recipient, payload Payload, key Signer, options ...SignOption) ([]byte, error) {
	settings := newSignSettings(options)
	return settings.sign(sender, to, payload, key)
}

// blankSignature stands in for the signature while an envelope is validated.
const blankSignature = `"signature":"0000000000000000000000000000000000000000000000000000000000000000",`

func (s *signSettings) sign(sender string, to Recipient, payload Payload, key Signer) ([]byte, error) {
	wire, err := s.signDraft(key, func(e *jsonrt.Encoder) {
		e.BeginObject()
		e.Write(wireOpening[1:] + `"id":`)
		e.String(s.messageID())
		e.Write(`"sender":`)
		e.String(sender)
		if e.Write(`"recipient":`); to.everyone {
			e.Null()
		} else {
			e.String(to.agent)
		}
		e.Write(`"sentAt":`)
		e.String(string(s.timestamp()))
		e.Write(`"payload":`)
		encodePayload(e, payload)
		e.Write(blankSignature)
		e.EndObject()
	})
	if refusal, ok := errors.AsType[*Error](err); ok {
		if syntax, ok := refusal.Err.(*SyntaxError); ok { //nolint:errorlint // a wrapped one is about the caller's own text
			return nil, refuse(ErrMalformed, errors.New(syntax.Message)) // its column is in a text that the caller never saw
		}
	}
	return wire, err
}

func (s *signSettings) messageID() string {
	if s.id != nil {
		return *s.id
	}
	return newUUID()
}

func (s *signSettings) timestamp() Timestamp {
	if s.sentAt != nil {
		return *s.sentAt
	}
	return timestampOf(time.Now())
}

// newUUID returns a random UUID of version 4.
func newUUID() string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // it never fails
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
	text := [36]byte{8: '-', 13: '-', 18: '-', 23: '-'}
	hex.Encode(text[:], id[:4])
	hex.Encode(text[9:], id[4:6])
	hex.Encode(text[14:], id[6:8])
	hex.Encode(text[19:], id[8:10])
	hex.Encode(text[24:], id[10:])
	return string(text[:])
}

// signDraft signs the envelope that write encodes with a blank signature.
// Reading the draft as Open would is what keeps the two from ever disagreeing.
func (s *signSettings) signDraft(key Signer, write func(*jsonrt.Encoder)) ([]byte, error) {
	if key == nil {
		return nil, errNoKey
	}
	d, err := s.parseDraft(write)
	if bare := d; err == nil && s.metadata != nil {
		d, err = s.parseDraft(func(e *jsonrt.Encoder) { addMetadata(e, bare, s.metadata) })
		bare.Release()
	}
	if err != nil {
		return nil, err
	}
	defer d.Release()

	found := findMembers(d)
	parts := found.borrowParts(d)
	if s.sealKey != nil {
		if parts[payloadMember], err = seal(d, &found, s); err != nil {
			return nil, err
		}
	}
	wire, err := key.appendSignature(parts.wireBeforeSignature(key.signatureSize()), parts.digest())
	if err != nil {
		return nil, err
	}
	wire = append(wire, wireClosing...)
	if found[unknownMember] != nil {
		wire = appendUnsignedMembers(wire, d)
	}
	if err := s.limits.checkSize(len(wire)); err != nil {
		if refusal, ok := errors.AsType[*Error](err); ok && s.sealKey != nil {
			refusal.Err = fmt.Errorf("%w once it is sealed, which adds a third", refusal.Err)
		}
		return nil, err
	}
	return wire, nil
}

func (s *signSettings) parseDraft(write func(*jsonrt.Encoder)) (*jsonrt.Doc, error) {
	d, err := jsonrt.ParseEncoded(write, s.limits.depth())
	if err != nil {
		if refusal, ok := errors.AsType[*Error](err); ok {
			return nil, refusal
		}
		return nil, refuse(ErrMalformed, err)
	}
	d, err = checked(d, nil, func(d *jsonrt.Doc) error { return s.limits.checkSize(len(d.Source(d.Root()))) })
	if err == nil && !d.IsStringified(d.Root()) {
		if d, err = checked(d, nil, checkNumbers); err == nil {
			d, err = respell(d, s.limits, validateEnvelope)
		}
	}
	return checked(d, err, validateEnvelope)
}
