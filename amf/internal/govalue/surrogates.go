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
	switch p := pointer.(type) {
	case json.Marshaler, json.MarshalerTo:
		return errors.ErrUnsupported
	case encoding.TextAppender:
		text, err := p.AppendText(nil)
		return writeIllFormed(e, text, err)
	case encoding.TextMarshaler:
		text, err := p.MarshalText()
		return writeIllFormed(e, text, err)
	}
	switch v := reflect.ValueOf(pointer).Elem(); {
	case isIllFormed(v):
		return writeString(e, v.String())
	case v.Kind() == reflect.Map && slices.ContainsFunc(v.MapKeys(), isIllFormed):
		return writeMap(e, v)
	}
	return errors.ErrUnsupported
}

// writeIllFormed leaves good text, and the error of its method, to the library.
func writeIllFormed(e *jsontext.Encoder, text []byte, err error) error {
	if err != nil || utf8.Valid(text) {
		return errors.ErrUnsupported
	}
	return writeString(e, string(text))
}

func isIllFormed(v reflect.Value) bool {
	return v.Kind() == reflect.String && !utf8.ValidString(v.String())
}

func writeString(e *jsontext.Encoder, s string) error {
	quoted, ok := jsonrt.AppendQuoted(e.AvailableBuffer(), s)
	if !ok {
		return errNotUTF8
	}
	return e.WriteValue(quoted)
}

// writeMap is needed because the library rewrites names in order to sort them.
func writeMap(e *jsontext.Encoder, m reflect.Value) error {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	if err := e.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for _, key := range keys {
		if err := writeString(e, key.String()); err != nil {
			return err
		}
		if err := json.MarshalEncode(e, m.MapIndex(key).Interface()); err != nil {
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
