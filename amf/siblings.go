package amf

import (
	"errors"
	"fmt"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/generated"
)

// The objects of AMF's sibling protocols. One that was decoded from JSON keeps
// its unknown members and their order, so its own signature still holds.
type (
	// Mandate is a PACT mandate, by which one agent lets another act for it.
	Mandate = generated.Mandate
	// MandateScope bounds the authority of a [Mandate].
	MandateScope = generated.MandateScope
	// SignalEvent is an event of the SIGNAL protocol.
	SignalEvent = generated.SignalEvent
	// LAXDecision is LAX's choice of a runtime for a task.
	LAXDecision = generated.LAXDecision
)

const (
	mandateMember  = "mandate"
	mandatePointer = "/payload/input/" + mandateMember
	laxMember      = "lax"
)

// WrapMandate is [NewTaskRequest] with a mandate at input.mandate. Input is nil,
// or a value that encodes to an object, whose members follow the mandate.
func WrapMandate(taskID, description string, mandate Mandate, input any, options ...PayloadOption[TaskRequest]) *Draft {
	text, err := inputWithMandate(mandate, input)
	return newDraft(&TaskRequest{TaskID: taskID, Description: description, Input: text}, err, options)
}

func inputWithMandate(mandate Mandate, input any) (Raw, error) {
	carried, err := encodeSibling(mandatePointer, mandate)
	if err != nil {
		return "", err
	}
	others, err := encodeMember("/payload/input", input)
	if err != nil {
		return "", err
	}
	if others == "" {
		others = "{}"
	}
	d, err := jsonrt.ParseDepth([]byte(others), len(others))
	if err != nil {
		return "", refuse(ErrMalformed, &EncodeError{Pointer: "/payload/input", Err: err})
	}
	defer d.Release()
	root := d.Root()
	if !root.Is(jsonrt.KindObject) || d.Member(root, mandateMember) != nil {
		return "", refuse(ErrSchema, &EncodeError{
			Pointer: "/payload/input",
			Err:     errors.New(`the input beside a mandate must be an object that has no member "mandate"`),
		})
	}
	if root.Len() > 0 {
		carried += ","
	}
	return `{"` + mandateMember + `":` + carried + d.Raw(root)[len("{"):], nil
}

// UnwrapMandate returns the mandate that a request carries, or [ErrAbsent].
//
// It checks the shape and NOTHING ELSE. Whether the mandate is genuine, current,
// granted to the sender and wide enough for the task is for PACT to verify.
func UnwrapMandate(p *TaskRequest) (Mandate, error) {
	var text Raw
	if p.Input != "" {
		d, err := jsonrt.ParseDepth([]byte(p.Input), len(p.Input))
		if err != nil {
			return Mandate{}, fmt.Errorf("amf: reading /payload/input: %w", err)
		}
		defer d.Release()
		if mandate := d.Member(d.Root(), mandateMember); mandate != nil {
			text = d.Raw(mandate)
		}
	}
	return decodeMember[Mandate](mandatePointer, text)
}

// WrapSignal builds the [Event] that carries a SIGNAL event, under the same topic.
func WrapSignal(event SignalEvent) *Draft {
	text, err := encodeSibling("/payload/data", event)
	if err != nil {
		return &Draft{err: err}
	}
	return NewEvent(event.Topic, text)
}

// UnwrapSignal returns the SIGNAL event that p carries, which must have the same
// topic. It does not check SIGNAL's signature, nor that the publisher is the sender.
func UnwrapSignal(p *Event) (SignalEvent, error) { return routedData[SignalEvent](p) }

// routedData is [Data], but refuses a SIGNAL event that travels under a topic
// other than its own, and so would reach the wrong subscribers.
func routedData[T any](p *Event) (T, error) {
	data, err := Data[T](p)
	event, _ := any(data).(*SignalEvent)
	if event == nil {
		event, _ = any(&data).(*SignalEvent)
	}
	if err == nil && event != nil && event.Topic != p.Topic {
		var zero T
		return zero, fmt.Errorf("amf: the SIGNAL event has the topic %s, but is carried under %s", quote(event.Topic), quote(p.Topic))
	}
	return data, err
}

// WrapDecision carries a LAX decision at metadata.lax of any payload.
func WrapDecision(decision LAXDecision) SignOption { return WithMetadata(laxMember, decision) }

// UnwrapDecision returns the LAX decision that m carries, or [ErrAbsent].
func UnwrapDecision(m *Message) (LAXDecision, error) {
	return MetadataValue[LAXDecision](m, laxMember)
}

// encodeSibling returns the text of a valid object that will stand at pointer.
func encodeSibling(pointer string, object any) (Raw, error) {
	text, err := encodeMember(pointer, object)
	if err != nil {
		return "", err
	}
	return text, validateItself(pointer, object)
}
