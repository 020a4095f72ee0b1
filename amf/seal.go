package amf

import (
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/generated"
)

const sealedTopic = reservedPrefix + "sealed"

var errSealedBroadcast = errors.New("a broadcast cannot be sealed")

// seal returns the text of the payload that stands in for that of the envelope d.
func seal(d *jsonrt.Doc, found *members, settings *signSettings) (string, error) {
	payload := found[payloadMember]
	switch {
	case found[recipientMember].Is(jsonrt.KindNull):
		return "", refuse(ErrUnseal, errSealedBroadcast)
	case d.Tag(payload, "type") == "event" && d.Tag(payload, "topic") == sealedTopic:
		return "", refuse(ErrUnseal, errors.New("the payload is sealed already"))
	case found[unknownMember] != nil:
		return "", refuse(ErrUnseal, &EncodeError{
			Pointer: d.Pointer(found[unknownMember]),
			Err:     errors.New("an unknown member of the envelope would stay readable; move it into the payload"),
		})
	}
	for _, reference := range appendBlobs(nil, d, payload) {
		if !isSealed(reference) && !settings.clearBlobs {
			return "", refuse(ErrUnseal, fmt.Errorf("the payload refers to the blob %s, which is stored unsealed; "+
				"seal it when it is attached, or allow clear blobs if it is public", reference.Digest))
		}
	}
	recipient := d.Text(found[recipientMember])
	key := settings.sealKey(recipient)
	if key == nil {
		return "", refuse(ErrUnseal, fmt.Errorf("there is no X25519 key to seal to %s", quote(recipient)))
	}
	parts := found.borrowParts(d)
	sealed, err := key.sealBytes(parts.signedText())
	if err != nil {
		return "", err
	}
	const opening, closing = `{"type":"event","topic":"` + sealedTopic + `","data":{"box":"`, `"}}`
	return opening + base64.StdEncoding.EncodeToString(sealed) + closing, nil
}

// unsealed is what a message gains when its box is opened.
type unsealed struct {
	payload  generated.Payload
	text     Raw
	replyKey *SealKey
}

// replyKey returns the key that seals what is sent back for m, or nil.
func (m *Message) replyKey() *SealKey {
	if m.inside == nil {
		return nil
	}
	return m.inside().replyKey
}

// unseal replaces the payload of a verified message with the one in its box.
func (m *Message) unseal(keys Keys, settings *openSettings) error {
	if m.IsBroadcast() {
		return refuse(ErrUnseal, errSealedBroadcast)
	}
	sealed, err := decodeBox(m.payload.Value.(*Event).Data)
	if err != nil {
		return refuse(ErrUnseal, err)
	}
	plaintext, err := unsealBytes(sealed, settings.unsealKeys)
	if err != nil {
		return err
	}
	d, err := parseAsSigned(plaintext, settings.limits, acceptAll)
	if err != nil {
		return conceal(err)
	}
	defer d.Release()

	inner := findMembers(d)
	if err := inner.require(signedMembers); err != nil {
		return refuse(ErrUnseal, fmt.Errorf("in the box, %w", err))
	}
	for i, outer := range m.parts[:payloadMember] {
		if d.Source(inner[i]) != outer {
			return refuse(ErrUnseal, fmt.Errorf("the box was sealed for an envelope with another %s", memberNames[i]))
		}
	}
	if err := validate(d, inner[payloadMember], generated.PayloadCodec.Check); err != nil {
		return conceal(err)
	}
	inside := &unsealed{text: d.Raw(inner[payloadMember])}
	if keyring, ok := keys.(*Keyring); ok {
		inside.replyKey = keyring.sealKeyOf(m.sender)
	}
	if generated.PayloadCodec.Decode(&inside.payload, d, inner[payloadMember]); d.Err() != nil {
		return conceal(refuse(ErrSchema, d.Err()))
	}
	m.inside = hide(inside)
	return nil
}

func decodeBox(data Raw) ([]byte, error) {
	var box generated.SealedBox
	if err := box.UnmarshalJSON([]byte(data)); err != nil {
		return nil, errors.New(`the data of a sealed payload must be {"box":BASE64}`)
	}
	sealed, err := base64.StdEncoding.Strict().DecodeString(box.Box)
	if err != nil || base64.StdEncoding.EncodedLen(len(sealed)) != len(box.Box) { // the decoder skips line breaks
		return nil, errors.New("the box is not padded standard base64")
	}
	return sealed, nil
}

// conceal keeps the reason of a refusal but drops its details, which quote the
// plaintext: errors end up in logs, and in answers that are not encrypted.
func conceal(err error) error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refuse(refusal.Reason, errors.New("the content of the box is not a valid message"))
	}
	return err
}
