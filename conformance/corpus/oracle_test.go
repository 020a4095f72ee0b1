package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/amfkit/amfkit/gen"
)

// oracle gives the verdicts of jsonschema/v5. No disagreement with it is
// excused; instead, each of its known faults is mended as it loads a schema:
//
//   - Its patterns are Go's, not ECMA-262's: see matchPatternsWith.
//   - Its formats fail many of the suite's tests, so it is given the product's,
//     which TestSuite checks.
//   - Before 2019-09 it asserts content keywords, which are annotations here.
//   - It refuses a whole schema for one definition that loops: see dropSelfReferences.
//   - It cannot tell lone surrogates apart: see decode.
type oracle struct {
	t        *testing.T
	config   gen.Config
	compiler *jsonschema.Compiler

	// translate, if set, gives a Go pattern for each ECMA-262 pattern.
	translate func(patterns []string) map[string]string
}

// oracleURL is where the oracle finds the folder of its schema.
const oracleURL = "https://oracle.invalid/"

func newOracle(t *testing.T, config gen.Config) *oracle {
	o := &oracle{t: t, config: config, compiler: jsonschema.NewCompiler()}
	o.compiler.AssertFormat = true // each format's function decides
	o.compiler.LoadURL = o.load
	return o
}

func (o *oracle) accepts(in instance) bool {
	o.t.Helper()
	location := oracleURL + url.PathEscape(filepath.Base(o.config.Schemas[0]))
	if in.definition != "" {
		location += "#/$defs/" + in.definition
	}
	err := must(o.compiler.Compile(location))(o.t).Validate(decode(o.t, in.data))
	if _, refused := errors.AsType[*jsonschema.ValidationError](err); err != nil && !refused {
		o.t.Fatalf("the oracle has no verdict on %s: %v", in.name, err)
	}
	return err == nil
}

func (o *oracle) load(address string) (io.ReadCloser, error) {
	for _, m := range append([]gen.Map{{Prefix: oracleURL, Dir: filepath.Dir(o.config.Schemas[0])}}, o.config.Maps...) {
		if file, ok := strings.CutPrefix(address, m.Prefix); ok {
			document := decode(o.t, must(os.ReadFile(filepath.Join(m.Dir, file)))(o.t))
			o.mend(document)
			text, err := json.Marshal(document)
			return io.NopCloser(bytes.NewReader(text)), err
		}
	}
	return nil, fmt.Errorf("no map serves %s", address)
}

func (o *oracle) mend(document any) {
	schemas := subschemas(nil, document)
	if len(schemas) > 0 {
		dropSelfReferences(schemas[0])
	}
	for _, schema := range schemas {
		delete(schema, "contentEncoding")
		delete(schema, "contentMediaType")
		if format, ok := schema["format"].(string); ok {
			// The draft decides whether a format is asserted, so it is part of the name.
			name := string(must(json.Marshal(map[string]any{"$schema": schemas[0]["$schema"], "format": format}))(o.t))
			schema["format"], o.compiler.Formats[name] = name, productFormat(o.t, name)
		}
	}
	if o.translate != nil {
		replacePatterns(schemas, o.translate)
	}
}

// dropSelfReferences empties each allOf branch that refers to the definition
// that holds it, and so adds nothing. SchemaStore's cloudify has one.
func dropSelfReferences(root map[string]any) {
	definitions, _ := root["definitions"].(map[string]any)
	for name, definition := range definitions {
		keywords, _ := definition.(map[string]any)
		branches, _ := keywords["allOf"].([]any)
		for _, branch := range branches {
			if branch, ok := branch.(map[string]any); ok && branch["$ref"] == "#/definitions/"+name {
				clear(branch)
			}
		}
	}
}

// subschemas appends value and each object in it that may be a schema.
func subschemas(schemas []map[string]any, value any) []map[string]any {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			schemas = subschemas(schemas, item)
		}
	case map[string]any:
		schemas = append(schemas, value)
		for keyword, operand := range value {
			switch keyword {
			case "const", "enum", "default", "examples":
			case "properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas":
				named, _ := operand.(map[string]any)
				for _, schema := range named {
					schemas = subschemas(schemas, schema)
				}
			default:
				schemas = subschemas(schemas, operand)
			}
		}
	}
	return schemas
}

var formatValidators sync.Map // by the text of their schema

func productFormat(t *testing.T, schema string) func(any) bool {
	t.Helper()
	validator, ok := formatValidators.Load(schema)
	if !ok {
		path := filepath.Join(t.TempDir(), "format.json")
		if err := writeFile(path, []byte(schema)); err != nil {
			t.Fatal(err)
		}
		validator = must(gen.Compile(gen.Config{Schemas: []string{path}}))(t)
		formatValidators.Store(schema, validator)
	}
	return func(value any) bool { return validator.(*gen.Validator).Validate(encode(t, value)) == nil }
}

// In decoded values, private-use characters stand for lone surrogates, all of
// which encoding/json would turn into U+FFFD.
const standInOffset = 0x10f000 - 0xd800

var (
	escape  = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\ud[89a-f]..|\\.`)
	standIn = regexp.MustCompile(`[\x{10f000}-\x{10f7ff}]`)
)

func decode(t *testing.T, text []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(escape.ReplaceAllFunc(text, func(match []byte) []byte {
		if unit, err := strconv.ParseUint(string(match[2:]), 16, 16); err == nil {
			return []byte(string(rune(unit + standInOffset)))
		}
		return match
	})))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%s: %v", brief(text), err)
	}
	return value
}

func encode(t *testing.T, value any) []byte {
	t.Helper()
	return standIn.ReplaceAllFunc(must(json.Marshal(value))(t), func(match []byte) []byte {
		return fmt.Appendf(nil, `\u%04x`, bytes.Runes(match)[0]-standInOffset)
	})
}
