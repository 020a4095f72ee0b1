package envelope

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/amfkit/amfkit/amf"
)

// Variant is a change to a clean envelope.
type Variant struct {
	Name string
	// Of returns a changed copy of a recorded envelope.
	Of func(wire []byte) []byte
	// Refusal is the reason that Open must give, or nil.
	Refusal error
}

// Variants are other spellings of an envelope, and faults that are found late.
var Variants = []Variant{
	{"indented", indent, nil},
	{"re-escaped", reEscape, nil},
	{"cut short", func(wire []byte) []byte { return wire[:len(wire)-1] }, amf.ErrMalformed},
	{"against the schema", func(wire []byte) []byte { return withLastDigit(wire, 'g') }, amf.ErrSchema},
	{"wrong signature", Forge, amf.ErrSignature},
}

// Check returns an error unless err is what Open should return for the variant.
func (v Variant) Check(err error) error {
	if !errors.Is(err, v.Refusal) {
		return fmt.Errorf("want the verdict %v, got %v", v.Refusal, err) //nolint:errorlint // either may be nil
	}
	return nil
}

func indent(wire []byte) []byte {
	var indented bytes.Buffer
	if err := json.Indent(&indented, wire, "", "  "); err != nil {
		panic(err) // recorded traffic is JSON
	}
	return indented.Bytes()
}

// reEscape escapes all that the usual encoders of Go, PHP and Python do, and the
// first character of the id, so that no envelope stays as it was.
func reEscape(wire []byte) (escaped []byte) {
	const id = `"id":"`
	first := bytes.Index(wire, []byte(id)) + len(id)
	for i, r := range string(wire) {
		switch {
		case r == '/':
			escaped = append(escaped, `\/`...)
		case i == first || r >= utf8.RuneSelf || strings.ContainsRune("<>&", r):
			for _, unit := range utf16.AppendRune(nil, r) {
				escaped = fmt.Appendf(escaped, `\u%04x`, unit)
			}
		default:
			escaped = append(escaped, byte(r))
		}
	}
	return escaped
}

// Forge changes the last digit of the signature.
func Forge(wire []byte) []byte {
	if bytes.HasSuffix(wire, []byte(`0"}`)) {
		return withLastDigit(wire, '1')
	}
	return withLastDigit(wire, '0')
}

func withLastDigit(wire []byte, digit byte) []byte {
	return slices.Concat(wire[:len(wire)-len(`0"}`)], []byte{digit, '"', '}'})
}
