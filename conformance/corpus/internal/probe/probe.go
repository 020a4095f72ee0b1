// Package probe is linked with generated code, and reports what each of a
// type's four entry points makes of a document. It judges nothing.
package probe

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Request asks for one document to be put through one registered type.
type Request struct {
	Type string
	Data []byte
}

// Outcome is what a type did with a document. An empty error means success.
type Outcome struct {
	CheckError    string             `json:",omitempty"` // from ValidateT
	DecodeError   string             `json:",omitempty"`
	EncodeError   string             `json:",omitempty"`
	ValidateError string             `json:",omitempty"` // from the decoded value's Validate
	OutOfRange    *jsonrt.RangeError `json:",omitempty"`
	Touched       bool               `json:",omitempty"` // decoding failed, yet changed its target
	Variant       string             `json:",omitempty"` // the type in a union's Value
	Encoded       []byte             `json:",omitempty"`
}

type entry struct {
	goType reflect.Type
	check  func([]byte) error
}

var registry = map[string]entry{}

// Register makes a generated type, given as new(T) and ValidateT, known by key.
func Register(key string, pointer json.Unmarshaler, check func([]byte) error) {
	registry[key] = entry{reflect.TypeOf(pointer).Elem(), check}
}

// Examine answers a request. It panics if the type lacks a method, or has it
// only on its pointer.
func Examine(request Request) (outcome Outcome) {
	entry := registry[request.Type]
	outcome.CheckError = message(entry.check(request.Data))

	target, input := reflect.New(entry.goType), bytes.Clone(request.Data)
	if err := target.Interface().(json.Unmarshaler).UnmarshalJSON(input); err != nil {
		outcome.DecodeError = message(err)
		outcome.OutOfRange, _ = errors.AsType[*jsonrt.RangeError](err)
		outcome.Touched = !target.Elem().IsZero()
		return outcome
	}
	clear(input) // spoils a value that aliases its input

	value := target.Elem().Interface().(interface {
		json.Marshaler
		Validate() error
	})
	encoded, err := value.MarshalJSON()
	outcome.Encoded, outcome.EncodeError = encoded, message(err)
	outcome.ValidateError = message(value.Validate())
	outcome.Variant = variant(target.Elem())
	return outcome
}

func variant(union reflect.Value) string {
	if union.Kind() != reflect.Struct {
		return ""
	}
	field := union.FieldByName("Value")
	if field.Kind() != reflect.Interface || field.IsNil() {
		return ""
	}
	held := field.Elem().Type()
	if held.Kind() == reflect.Pointer {
		held = held.Elem()
	}
	return held.Name()
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return "error: " + err.Error()
}
