// Package wtf8 decodes JSON strings without losing lone surrogates, which
// encoding/json turns into U+FFFD. It serves the code that generated code is
// checked against, and so shares nothing with the generator's runtime.
package wtf8

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

const unitEscapeLen = len(`\uXXXX`)

var errNotString = errors.New("not a JSON string")

// Unquote returns the text of a JSON string literal. A lone surrogate becomes
// the three bytes that UTF-8 would give its number, as WTF-8 defines.
func Unquote(literal []byte) (string, error) {
	if text, err := jsontext.AppendUnquote(nil, literal); err == nil {
		return string(text), nil
	}
	if !isString(literal) {
		return "", errNotString
	}
	var text []byte
	for rest := literal[1 : len(literal)-1]; len(rest) > 0; {
		switch {
		case rest[0] != '\\':
			text, rest = append(text, rest[0]), rest[1:]
		case rest[1] != 'u':
			text, rest = append(text, "\"\\/\b\f\n\r\t"[strings.IndexByte(`"\/bfnrt`, rest[1])]), rest[2:]
		default:
			text, rest = appendCodePoint(text, rest)
		}
	}
	return string(text), nil
}

func isString(literal []byte) bool {
	quote := []byte{'"'}
	return bytes.HasPrefix(literal, quote) && bytes.HasSuffix(literal, quote) &&
		utf8.Valid(literal) && jsontext.Value(literal).IsValid(jsontext.AllowInvalidUTF8(true))
}

// appendCodePoint decodes the \u escape, or the pair of them, that begins src.
func appendCodePoint(dst, src []byte) (text, rest []byte) {
	unit, rest := codeUnit(src), src[unitEscapeLen:]
	if !utf16.IsSurrogate(unit) {
		return utf8.AppendRune(dst, unit), rest
	}
	if bytes.HasPrefix(rest, []byte(`\u`)) {
		if pair := utf16.DecodeRune(unit, codeUnit(rest)); pair != utf8.RuneError {
			return utf8.AppendRune(dst, pair), rest[unitEscapeLen:]
		}
	}
	return append(dst, 0xe0|byte(unit>>12), 0x80|byte(unit>>6&0x3f), 0x80|byte(unit&0x3f)), rest
}

func codeUnit(escape []byte) rune {
	unit, _ := strconv.ParseUint(string(escape[2:unitEscapeLen]), 16, 16) // isString checked the digits
	return rune(unit)
}
