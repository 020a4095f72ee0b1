package govalue

import (
	"cmp"
	"encoding"
	"errors"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// The library either refuses a lone surrogate or replaces it with U+FFFD. These
// options take over every string that could hold one. They see each value
// through reflection, so they serve only where the quick options will not do.
var (
	encodeSurrogates = json.JoinOptions(common,
		json.WithMarshalers(json.JoinMarshalers(numberMarshaler, json.MarshalToFunc(encodeIllFormed))))
	decodeSurrogates = json.JoinOptions(common,
		json.WithUnmarshalers(json.JoinUnmarshalers(numberUnmarshaler, json.UnmarshalFromFunc(decodeString))))
)

var errNotUTF8 = &jsonrt.EncodeError{Err: errors.New("the string is not valid UTF-8")}

// encodeIllFormed writes what pointer points to if it has text that is not UTF-8.
func encodeIllFormed(e *jsontext.Encoder, pointer any) error {
	v := reflect.ValueOf(pointer).Elem()
	switch {
	case isIllFormed(v) && marshalsItself(v.Addr().Type()) && !marshalsItself(v.Type()):
		return errNotUTF8 // where the value has no address, the library would skip its method
	case implements[json.Marshaler](v.Addr().Type()), implements[json.MarshalerTo](v.Addr().Type()):
	case marshalsItself(v.Addr().Type()):
		if text, ok := textOf(pointer); ok && !utf8.ValidString(text) {
			return writeString(e, text)
		}
	case isIllFormed(v):
		if quotedTwice, _ := json.GetOption(e.Options(), json.StringifyNumbers); quotedTwice {
			return errNotUTF8
		}
		return writeString(e, v.String())
	case v.Kind() == reflect.Map:
		if members, illFormed := namedMembers(v); illFormed {
			return writeMembers(e, members)
		}
	}
	return errors.ErrUnsupported
}

func isIllFormed(v reflect.Value) bool {
	return v.Kind() == reflect.String && !utf8.ValidString(v.String())
}

// textOf is false for a value that gives no text. The library reports why.
func textOf(value any) (string, bool) {
	switch v := value.(type) {
	case encoding.TextAppender:
		text, err := v.AppendText(nil)
		return string(text), err == nil
	case encoding.TextMarshaler:
		text, err := v.MarshalText()
		return string(text), err == nil
	}
	return "", false
}

func writeString(e *jsontext.Encoder, s string) error {
	quoted, ok := jsonrt.AppendQuoted(e.AvailableBuffer(), s)
	if !ok {
		return errNotUTF8
	}
	return e.WriteValue(quoted)
}

type member struct {
	name  string
	value reflect.Value
}

// namedMembers lists a map whose keys are text, and tells whether any is not UTF-8.
func namedMembers(m reflect.Value) (members []member, illFormed bool) {
	for key, value := range m.Seq2() {
		name, ok := key.String(), key.Kind() == reflect.String
		if !ok && (key.Kind() != reflect.Pointer || !key.IsNil()) {
			name, ok = textOf(key.Interface())
		}
		if !ok {
			return nil, false
		}
		members, illFormed = append(members, member{name, value}), illFormed || !utf8.ValidString(name)
	}
	return members, illFormed
}

// writeMembers is needed because the library rewrites names in order to sort them.
func writeMembers(e *jsontext.Encoder, members []member) error {
	slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.name, b.name) })
	if err := e.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for _, m := range members {
		if err := writeString(e, m.name); err != nil {
			return err
		}
		if err := json.MarshalEncode(e, m.value.Interface()); err != nil {
			return err
		}
	}
	return e.WriteToken(jsontext.EndObject)
}

// decodeString reads a JSON string, if pointer points to a plain Go string.
func decodeString(d *jsontext.Decoder, pointer any) error {
	switch pointer.(type) {
	case json.Unmarshaler, json.UnmarshalerFrom, encoding.TextUnmarshaler:
		return errors.ErrUnsupported
	}
	target := reflect.ValueOf(pointer).Elem()
	quotedTwice, _ := json.GetOption(d.Options(), json.StringifyNumbers)
	if target.Kind() != reflect.String || d.PeekKind() != '"' || quotedTwice {
		return errors.ErrUnsupported
	}
	literal, err := d.ReadValue()
	if err != nil {
		return err
	}
	doc, err := jsonrt.Parse(literal)
	if err != nil {
		return err
	}
	target.SetString(doc.String(doc.Root()))
	doc.Release()
	return nil
}
