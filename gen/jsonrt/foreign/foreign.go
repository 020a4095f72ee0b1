// Package foreign encodes and decodes the Go types that x-go-type names, by
// encoding/json. Only generated code that has such a type imports it.
package foreign

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Decode fills the value that target points to.
func Decode(target any, d *jsonrt.Doc, v *jsonrt.Value) {
	decoder := json.NewDecoder(strings.NewReader(d.Source(v)))
	decoder.UseNumber() // an interface inside the type must not round an integer
	if err := decoder.Decode(target); err != nil {
		d.Fail(v, err)
	}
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
