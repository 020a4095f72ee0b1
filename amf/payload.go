package amf

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/amf/internal/govalue"
	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/generated"
)

// Payload is the content of a message: a [*Draft] from a builder, one of the
// five payload types, a type generated from a schema that refines one, or
// [Raw] text. Signing validates it, also by its own method Validate if it has one.
type Payload interface {
	MarshalJSON() ([]byte, error)
}

// Draft is a payload that a builder made. Any fault in it is reported when it
// is signed. It does not change, so it may be signed many times.
//
// A builder's input, output or data is any Go value, encoded at once by the
// rules of encoding/json. Nil leaves the member out; see also [Null] and [Raw].
type Draft struct {
	payload generated.Payload
	err     error
}

// MarshalJSON returns the payload's JSON text.
func (d *Draft) MarshalJSON() ([]byte, error) {
	if d.err != nil {
		return nil, d.err
	}
	return d.payload.MarshalJSON()
}

// PayloadOption sets an optional member of a payload of type P.
type PayloadOption[P any] func(*P)

func newDraft[P any](payload *P, err error, options []PayloadOption[P]) *Draft {
	for _, option := range options {
		option(payload)
	}
	return &Draft{payload: generated.Payload{Value: payload}, err: err}
}

// NewTaskRequest builds a request for a task. [Input] reads input back.
func NewTaskRequest(taskID, description string, input any, options ...PayloadOption[TaskRequest]) *Draft {
	text, err := encodeMember("/payload/input", input)
	return newDraft(&TaskRequest{TaskID: taskID, Description: description, Input: text}, err, options)
}

// WithDeadline says when the result of a task is due.
func WithDeadline[T Instant](instant T) PayloadOption[TaskRequest] {
	return func(p *TaskRequest) { p.Deadline = new(timestampOf(instant)) }
}

// NewTaskResult builds the outcome of a task. [Output] reads output back.
func NewTaskResult(taskID string, status TaskStatus, output any, options ...PayloadOption[TaskResult]) *Draft {
	text, err := encodeMember("/payload/output", output)
	return newDraft(&TaskResult{TaskID: taskID, Status: status, Output: text}, err, options)
}

// WithError says in words why a task failed.
func WithError(message string) PayloadOption[TaskResult] {
	return func(p *TaskResult) { p.Error = new(message) }
}

// reservedPrefix begins the topics of the protocol's own events.
const reservedPrefix = "amf."

// NewEvent builds a notice. [Data] reads data back. Topics that begin with
// "amf." are reserved for extensions, which sign an [Event] directly.
func NewEvent(topic string, data any) *Draft {
	if strings.HasPrefix(topic, reservedPrefix) {
		return &Draft{err: refuse(ErrSchema, &EncodeError{
			Pointer: "/payload/topic",
			Err:     fmt.Errorf("topics that begin with %q are reserved for the protocol", reservedPrefix),
		})}
	}
	text, err := encodeMember("/payload/data", data)
	return newDraft(&Event{Topic: topic, Data: text}, err, nil)
}

// NewHeartbeat builds an agent's report on its health.
func NewHeartbeat(status HeartbeatStatus, options ...PayloadOption[Heartbeat]) *Draft {
	return newDraft(&Heartbeat{Status: status}, nil, options)
}

// WithLoad says how busy the agent is, from 0 to 1.
func WithLoad(load float64) PayloadOption[Heartbeat] {
	return func(p *Heartbeat) { p.Load = new(load) }
}

// NewError builds the report of a fault: code is for programs, message for people.
func NewError(code, message string, options ...PayloadOption[ErrorPayload]) *Draft {
	return newDraft(&ErrorPayload{Code: code, Message: message}, nil, options)
}

// WithRelatedMessage names the message that caused a fault.
func WithRelatedMessage(id string) PayloadOption[ErrorPayload] {
	return func(p *ErrorPayload) { p.RelatedMessageID = new(id) }
}

// encodeMember returns the text of the value that will stand at pointer.
func encodeMember(pointer string, value any) (Raw, error) {
	text, err := govalue.Encode(value)
	if err != nil {
		err.Pointer = pointer + err.Pointer
		return "", refuse(ErrMalformed, err)
	}
	return text, nil
}

// encodePayload writes a payload. Its faults become the encoder's.
func encodePayload(e *jsonrt.Encoder, payload Payload) {
	if isNil(payload) {
		e.Null() // for the schema to refuse
		return
	}
	switch p := payload.(type) {
	case *Draft:
		if p.err != nil {
			e.Fail(p.err)
			return
		}
		generated.PayloadCodec.Encode(&p.payload, e)
	case *TaskRequest, *TaskResult, *Event, *Heartbeat, *ErrorPayload:
		generated.PayloadCodec.Encode(&generated.Payload{Value: p}, e)
	default:
		text, err := encodeMember("/payload", p)
		if err == nil {
			err = validateItself("/payload", p)
		}
		if err != nil {
			e.Fail(err)
		}
		e.Raw(text)
	}
}

func isNil(payload Payload) bool {
	v := reflect.ValueOf(payload)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// validateItself holds the value that will stand at pointer to its own schema,
// if it has one, which may say more than AMF's.
func validateItself(pointer string, value any) error {
	validator, ok := value.(interface{ Validate() error })
	if !ok {
		return nil
	}
	err := validator.Validate()
	if err == nil {
		return nil
	}
	if invalid, ok := errors.AsType[*ValidationError](err); ok {
		moved := slices.Clone(invalid.Violations) // the value may give the same error again
		for i := range moved {
			moved[i].Pointer = pointer + moved[i].Pointer
		}
		err = &ValidationError{Violations: moved, Truncated: invalid.Truncated}
	}
	return refuse(ErrSchema, err)
}
