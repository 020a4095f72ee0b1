package envelope

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/amfkit/amfkit/amf"
)

// Original is what the sender of a recorded envelope held before signing it.
type Original struct {
	Wire []byte
	// SignedText is what the signature covers.
	SignedText []byte

	plain       Plain
	payloadText amf.Raw
}

// Originals takes the envelopes apart, and checks that key signs both forms of each
// payload into the recorded bytes again.
func Originals(wires [][]byte, key amf.Signer) ([]Original, error) {
	originals := make([]Original, len(wires))
	for i, wire := range wires {
		if err := originals[i].read(wire, key); err != nil {
			return nil, fmt.Errorf("envelope %d: %w", i+1, err)
		}
	}
	return originals, nil
}

func (o *Original) read(wire []byte, key amf.Signer) (err error) {
	var text struct{ Payload json.RawMessage }
	for _, target := range []any{&o.plain, &text} {
		if err := json.Unmarshal(wire, target); err != nil {
			return err
		}
	}
	o.Wire, o.payloadText = wire, amf.Raw(text.Payload)
	for _, sign := range []SignFunc{(*Original).SignValues, (*Original).SignText} {
		again, err := sign(o, key, amf.WithID(o.plain.ID), amf.WithSentAt(amf.Timestamp(o.plain.SentAt)))
		if err != nil {
			return err
		}
		if !bytes.Equal(again, wire) {
			return fmt.Errorf("signing it again gives other bytes: %.400s", again)
		}
	}
	o.SignedText, err = amf.SignedText(wire)
	return err
}

// Signature is the recorded one, in hex.
func (o *Original) Signature() string { return o.plain.Signature }

// SignFunc is a way to create an envelope.
type SignFunc func(*Original, amf.Signer, ...amf.SignOption) ([]byte, error)

// SignValues builds the payload from Go structs, and signs it.
func (o *Original) SignValues(key amf.Signer, options ...amf.SignOption) ([]byte, error) {
	return amf.Sign(o.plain.Sender, o.recipient(), o.plain.Payload.build(), key, options...)
}

// SignText signs the payload's JSON text.
func (o *Original) SignText(key amf.Signer, options ...amf.SignOption) ([]byte, error) {
	return amf.Sign(o.plain.Sender, o.recipient(), o.payloadText, key, options...)
}

// IsBroadcast tells whether the envelope is for every agent, and so cannot be sealed.
func (o *Original) IsBroadcast() bool { return o.plain.Recipient == nil }

func (o *Original) recipient() amf.Recipient {
	if o.IsBroadcast() {
		return amf.Broadcast()
	}
	return amf.To(*o.plain.Recipient)
}

func (p *payload) build() *amf.Draft {
	switch p.Type {
	case "task-request":
		return amf.NewTaskRequest(p.TaskID, p.Description, p.Input, amf.WithDeadline(amf.Timestamp(p.Deadline)))
	case "task-result":
		return amf.NewTaskResult(p.TaskID, amf.TaskStatus(p.Status), p.Output)
	case "event":
		return amf.NewEvent(p.Topic, p.Data)
	case "heartbeat":
		return amf.NewHeartbeat(amf.HeartbeatStatus(p.Status), amf.WithLoad(p.Load))
	default:
		return amf.NewError(p.Code, p.Message, amf.WithRelatedMessage(p.RelatedMessageID))
	}
}
