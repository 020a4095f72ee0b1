// Package foreign encodes and decodes the Go types that x-go-type names, by
// encoding/json. Only generated code that has such a type imports it.
package foreign

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strings"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Decode fills the value that target points to.
func Decode(target any, d *jsonrt.Doc, v *jsonrt.Value) {
	text := d.Source(v)
	err := decode(target, text)
	// To JSON Schema 1.0 and 1e3 are integers, but not to Go's integer types.
	if err != nil && v.Is(jsonrt.KindInteger) && len(text) <= maxDigits && jsonrt.CompareNumbers(strings.TrimPrefix(text, "-"), largest) < 0 {
		if exact, ok := new(big.Rat).SetString(text); ok {
			err = decode(target, exact.RatString())
		}
	}
	if err != nil {
		d.Fail(v, err)
	}
}

// An integer is spelt out only up to this size, so that a short text stays cheap.
const maxDigits, largest = 1000, "1e1000"

func decode(target any, text string) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // an interface inside the type must not round an integer
	return decoder.Decode(target)
}

// Encode writes the value that source points to.
func Encode(e *jsonrt.Encoder, source any) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(source); err != nil {
		e.Fail(err)
		return
	}
	e.Raw(jsonrt.Raw(text.String()))
}
