// Package schema holds AMF's authoritative JSON Schemas, and validates JSON
// against them with jsonschema/v5.
//
// envelope.json and the five payload schemas that it refers to define the
// protocol. The other files describe extensions; nothing in the first six
// refers to them, so an envelope's verdict never depends on an extension.
//
// Validation here is independent of the generated validators and is their
// reference. It checks shape only, never a signature: to receive a message,
// use package amf.
package schema

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// BaseURL is what each schema's $id begins with; its file name follows.
// It is an identifier, and is never fetched.
const BaseURL = "https://amfkit.github.io/amfkit/schema/"

// FS holds the schema files, such as "envelope.json".
//
//go:embed *.json
var FS embed.FS

var (
	// ErrMalformed marks input that is not one JSON value in UTF-8, repeats a
	// member name, holds a number beyond a double's range, is nested more than
	// 1,000 deep or is longer than 16 MiB.
	ErrMalformed = errors.New("malformed JSON")

	// ErrInvalid marks JSON that the schema refuses. Such an error also wraps
	// a [*jsonschema.ValidationError], which has every detail.
	ErrInvalid = errors.New("refused by the schema")
)

// Validate checks that data is one AMF envelope, with formats asserted.
// An error matches [ErrMalformed] or [ErrInvalid].
func Validate(data []byte) error {
	return ValidateAs("envelope.json", data)
}

// ValidateAs is like [Validate] for any file of [FS], such as "keyring.json".
func ValidateAs(file string, data []byte) error {
	schemas, err := compiled()
	if err != nil {
		return fmt.Errorf("compiling the embedded schemas: %w", err)
	}
	schema, ok := schemas[file]
	if !ok {
		return fmt.Errorf("no schema is called %q; there are %s", file, strings.Join(slices.Sorted(maps.Keys(schemas)), ", "))
	}
	value, err := parse(data)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	err = schema.Validate(value)
	if refusal, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return invalidError{refusal}
	}
	return err
}

var compiled = sync.OnceValues(func() (map[string]*jsonschema.Schema, error) {
	files, err := fs.Glob(FS, "*.json")
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat = true
	for _, file := range files {
		text, err := FS.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if err := compiler.AddResource(BaseURL+file, bytes.NewReader(text)); err != nil {
			return nil, err
		}
	}
	schemas := make(map[string]*jsonschema.Schema, len(files))
	for _, file := range files {
		if schemas[file], err = compiler.Compile(BaseURL + file); err != nil {
			return nil, err
		}
	}
	return schemas, nil
})
