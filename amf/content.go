package amf

import (
	"fmt"

	"github.com/amfkit/amfkit/amf/internal/govalue"
)

// Input reads the input of a request as a T, by the rules of encoding/json,
// except that names match only in their exact case. A type that amfgen wrote is
// validated too. The error is [ErrAbsent] if the request has no input.
func Input[T any](p *TaskRequest) (T, error) { return decodeMember[T]("/payload/input", p.Input) }

// Output reads the output of a result, as [Input] does.
func Output[T any](p *TaskResult) (T, error) { return decodeMember[T]("/payload/output", p.Output) }

// Data reads the data of an event, as [Input] does.
func Data[T any](p *Event) (T, error) { return decodeMember[T]("/payload/data", p.Data) }

// PayloadAs reads the whole payload as a T, as [Input] does. T is typically
// generated from a schema that refines a payload, or is [Raw].
func PayloadAs[T any](m *Message) (T, error) { return decodeMember[T]("/payload", m.payloadText()) }

// decodeMember reads the value that stood at pointer.
func decodeMember[T any](pointer string, text Raw) (T, error) {
	var value, zero T
	err := ErrAbsent
	if text != "" {
		err = govalue.Decode(text, &value)
	}
	if err != nil {
		return zero, fmt.Errorf("amf: reading %s: %w", pointer, err)
	}
	return value, nil
}
