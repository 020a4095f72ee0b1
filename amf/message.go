package amf

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/generated"
)

// Message is an envelope whose signature was verified. Only [Open] makes one:
// it cannot be decoded from JSON.
//
// Encoding a Message gives an envelope that still verifies, and that is still
// sealed if it arrived sealed. Printing or logging one shows no payload.
type Message struct {
	id, sender, recipient string
	sentAt                Timestamp
	signature             string
	payload               generated.Payload // for a sealed message, the event that holds the box

	parts    signedParts
	digest   [sha256.Size]byte
	received string

	sealed bool
	inside hidden[*unsealed] // nil unless the box was opened
}

// ID returns the id that the sender gave the message.
func (m *Message) ID() string { return m.id }

// Sender returns the agent that the message names as its sender. With a shared
// secret, anyone who holds that secret could have signed it.
func (m *Message) Sender() string { return m.sender }

// Recipient returns the agent that the message is for, or "" for a broadcast.
func (m *Message) Recipient() string { return m.recipient }

// IsBroadcast tells whether the message is for every agent.
func (m *Message) IsBroadcast() bool { return m.parts[recipientMember] == string(Null) }

// SentAt returns when the message was made, by the sender's clock.
func (m *Message) SentAt() time.Time {
	instant, _ := m.sentAt.Time() // Open has validated it
	return instant
}

// SentAtText returns [Message.SentAt] in the spelling that was signed.
func (m *Message) SentAtText() Timestamp { return m.sentAt }

// Signature returns the signature as it stands in the envelope.
func (m *Message) Signature() string { return m.signature }

// Payload returns a [*TaskRequest], [*TaskResult], [*Event], [*Heartbeat] or
// [*ErrorPayload]. Changing it does not change what the message encodes to.
func (m *Message) Payload() Payload {
	value := m.payload.Value
	if m.inside != nil {
		value = m.inside().payload.Value
	}
	payload, _ := value.(Payload)
	return payload
}

// Sealed tells whether the payload travelled encrypted.
func (m *Message) Sealed() bool { return m.sealed }

// Digest returns the SHA-256 of [Message.SignedText]. Two envelopes hold the
// same message exactly if their digests are equal.
func (m *Message) Digest() [sha256.Size]byte { return m.digest }

// SignedText returns the text that the signature covers. For a sealed message
// it holds the box.
func (m *Message) SignedText() []byte { return m.parts.signedText() }

// Plaintext returns the signed text with the payload that [Message.Payload]
// gives. For a message that was unsealed, that is the content of its box.
func (m *Message) Plaintext() []byte {
	parts := m.parts
	parts[payloadMember] = string(m.payloadText())
	return parts.signedText()
}

func (m *Message) payloadText() Raw {
	if m.inside != nil {
		return m.inside().text
	}
	return Raw(m.parts[payloadMember])
}

// Wire returns the envelope to store or forward: what was signed, and the signature.
func (m *Message) Wire() []byte {
	return append(append(m.parts.wireBeforeSignature(len(m.signature)), m.signature...), wireClosing...)
}

// MarshalJSON returns [Message.Wire].
func (m Message) MarshalJSON() ([]byte, error) {
	if m.signature == "" {
		return nil, errors.New("amf: the Message did not come from Open")
	}
	return m.Wire(), nil
}

// UnverifiedBytes returns the envelope exactly as it arrived, less the white
// space around it. Unlike [Message.Wire], it may hold what was never signed.
func (m *Message) UnverifiedBytes() []byte { return []byte(m.received) }

// UnsignedMembers returns the members of the envelope that the protocol does
// not define. Anyone on the way could have written them.
func (m *Message) UnsignedMembers() map[string]Raw {
	d, err := jsonrt.ParseDepth([]byte(m.received), len(m.received))
	if err != nil {
		return nil
	}
	defer d.Release()
	var unsigned map[string]Raw
	for member := d.Root().FirstMember(); member != d.Root().Next(); member = member.Next() {
		if memberIndex(d.Name(member)) == unknownMember {
			jsonrt.Put(&unsigned, d, member, d.Raw(member.Value()))
		}
	}
	return unsigned
}

// String names the message and its sender.
func (m Message) String() string {
	return "message " + quote(m.id) + " from " + quote(m.sender)
}

// Format prints [Message.String] for every verb.
func (m Message) Format(f fmt.State, _ rune) { _, _ = f.Write([]byte(m.String())) }

// LogValue gives the id, sender and recipient.
func (m Message) LogValue() slog.Value {
	return slog.GroupValue(slog.String("id", m.id), slog.String("sender", m.sender), slog.String("recipient", m.recipient))
}

// Reply signs a message from this one's recipient to its sender.
//
// The reply to a sealed message is sealed too: to the key of [SealTo], or else
// to the sender's key in the [Keyring] that opened it. With neither it is an
// error, unless [ReplyInClear] is given.
func (m *Message) Reply(payload Payload, key Signer, options ...SignOption) ([]byte, error) {
	if m.IsBroadcast() {
		return nil, errors.New("amf: a broadcast does not say who is replying; use ReplyAs")
	}
	return m.ReplyAs(m.recipient, payload, key, options...)
}

// ReplyAs is like [Message.Reply] but names who replies, as a broadcast needs.
func (m *Message) ReplyAs(sender string, payload Payload, key Signer, options ...SignOption) ([]byte, error) {
	settings := newSignSettings(options)
	if m.sealed && settings.sealKey == nil && !settings.replyInClear {
		if m.replyKey() == nil {
			return nil, fmt.Errorf("amf: the message was sealed, but no key is known to seal a reply to %s; pass SealTo or ReplyInClear", quote(m.sender))
		}
		settings = SealTo(m.replyKey()).applyToSign(settings)
	}
	return settings.sign(sender, To(m.sender), payload, key)
}
