// Package govalue converts between any Go value and JSON text. It follows the
// rules of encoding/json, less those that change a value in silence: names match
// in their exact case, lone surrogates survive as WTF-8, and it is an error for a
// string to be invalid UTF-8, for a struct to have only unexported fields, or for
// a Go array to be of another length than the JSON one.
package govalue

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

var common = json.JoinOptions(
	jsonv1.DefaultOptionsV1(),
	jsonv1.ReportErrorsWithLegacySemantics(false), // the newer errors name the member
	json.MatchCaseInsensitiveNames(false),
	jsonv1.UnmarshalArrayFromAnyLength(false),
	jsontext.EscapeForHTML(false),
	jsontext.EscapeForJS(false),
)

var (
	encodeOptions = json.JoinOptions(common, jsontext.AllowInvalidUTF8(false), json.WithMarshalers(numberMarshaler))
	decodeOptions = json.JoinOptions(common, json.WithUnmarshalers(numberUnmarshaler))
)

// Encode returns the text of value, which is empty for nil. Text that a value
// supplies itself, as [jsonrt.Raw] does, is left for the caller to check.
func Encode(value any) (jsonrt.Raw, *jsonrt.EncodeError) {
	switch v := value.(type) {
	case nil:
		return "", nil
	case jsonrt.Raw:
		return v, nil
	case json.Marshaler:
		if r := reflect.ValueOf(v); r.Kind() != reflect.Pointer || !r.IsNil() {
			return encodeItself(v)
		}
	}
	var err error
	text, plain := encodePlain(value)
	if !plain {
		text, err = json.Marshal(value, encodeOptions)
	}
	if _, syntactic := errors.AsType[*jsontext.SyntacticError](err); syntactic {
		text, err = json.Marshal(value, encodeSurrogates)
	}
	if err != nil {
		pointer, cause := explain(err, "encoded")
		return "", &jsonrt.EncodeError{Pointer: pointer, Err: cause}
	}
	return jsonrt.Raw(unsafe.String(unsafe.SliceData(text), len(text))), nil // nothing else holds text
}

func encodeItself(value json.Marshaler) (jsonrt.Raw, *jsonrt.EncodeError) {
	text, err := value.MarshalJSON()
	if inner, ok := errors.AsType[*jsonrt.EncodeError](err); ok {
		return "", &jsonrt.EncodeError{Pointer: inner.Pointer, Err: inner.Err}
	}
	if err == nil && len(text) == 0 {
		err = fmt.Errorf("the MarshalJSON of %T gave no text", value)
	}
	if err != nil {
		return "", &jsonrt.EncodeError{Err: err}
	}
	return jsonrt.Raw(text), nil
}

// Decode fills the zero value that target points to.
func Decode(text jsonrt.Raw, target any) error {
	switch t := target.(type) {
	case *jsonrt.Raw:
		*t = text
		return nil
	case json.Unmarshaler:
		return t.UnmarshalJSON([]byte(text))
	}
	options := decodeOptions
	if strings.Contains(string(text), `\ud`) || strings.Contains(string(text), `\uD`) {
		options = decodeSurrogates
	}
	if err := json.Unmarshal([]byte(text), target, options); err != nil {
		pointer, cause := explain(err, "decoded")
		return &jsonrt.ValueError{Pointer: pointer, Err: cause}
	}
	return nil
}

// explain splits an error of the library into its place and its cause.
func explain(err error, verb string) (pointer string, cause error) {
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		pointer = string(e.JSONPointer)
		if inner, ok := errors.AsType[*jsonrt.EncodeError](e.Err); ok {
			return pointer + inner.Pointer, inner.Err
		}
		if e.Err != nil {
			return pointer, fmt.Errorf("the Go type %v cannot be %s: %w", e.GoType, verb, e.Err)
		}
		if kind, ok := kindNames[e.JSONKind]; ok {
			return pointer, fmt.Errorf("%s does not fit the Go type %v", kind, e.GoType)
		}
		return pointer, fmt.Errorf("the Go type %v cannot be %s", e.GoType, verb)
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return string(e.JSONPointer), e.Err
	}
	return "", err
}

var kindNames = map[jsontext.Kind]string{
	'n': "null", 'f': "a boolean", 't': "a boolean", '"': "a string", '0': "a number", '{': "an object", '[': "an array",
}

// The library takes the Number of encoding/json for a plain string, but has its own.
var (
	numberMarshaler = json.MarshalToFunc(func(e *jsontext.Encoder, n stdjson.Number) error {
		return jsonv1.Number(n).MarshalJSONTo(e)
	})
	numberUnmarshaler = json.UnmarshalFromFunc(func(d *jsontext.Decoder, n *stdjson.Number) error {
		return (*jsonv1.Number)(n).UnmarshalJSONFrom(d)
	})
)
