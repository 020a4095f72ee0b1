package pyemit_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/gen"
)

func emit(t *testing.T, schema string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "thing.json")
	if err := os.WriteFile(path, []byte(schema), 0o600); err != nil {
		t.Fatal(err)
	}
	source, err := gen.PythonTypes(path)
	_, declarations, _ := strings.Cut(string(source), "\n\n\n")
	return declarations, err
}

func TestDeclarations(t *testing.T) {
	for name, c := range map[string]struct{ schema, want string }{
		"absent and null": {
			`{"type":"object","required":["a","b"],"properties":{"a":{"type":"integer"},"b":{"type":["string","null"]},
				"c":{"type":"array","items":{"type":"boolean"}},"d":{"type":["number","null"]},"e":{}}}`,
			"class Thing(TypedDict):\n    a: int\n    b: str | None\n    c: NotRequired[list[bool]]\n" +
				"    d: NotRequired[float | None]\n    e: NotRequired[Any]\n",
		},
		"a keyword as a member": {
			`{"type":"object","required":["from"],"properties":{"from":{"const":"a\"\n"}}}`,
			"Thing = TypedDict(\n    \"Thing\",\n    {\n        \"from\": Literal[\"a\\\"\\n\"],\n    },\n)\n",
		},
		"a definition comes before its use": {
			`{"type":"array","items":{"$ref":"#/$defs/side"},"$defs":{"side":{"enum":["left","right"]}}}`,
			"Side: TypeAlias = Literal[\"left\", \"right\"]\n\n\nThing: TypeAlias = list[Side]\n",
		},
		"a description stays text": {
			`{"type":"string","description":"a\"\"\"\nimport os \\N \u0000 \"b\""}`,
			"Thing: TypeAlias = str\n" + `"""a\"\"\" import os \\N \x00 "b"` + "\n\"\"\"\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := emit(t, c.schema)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type":"array","items":{"$ref":"#"}}`:                                           "a recursive schema",
		`{"type":"object","patternProperties":{"^a":{"type":"string"}}}`:                  "patternProperties",
		`{"type":"array","prefixItems":[{"type":"string"},{}],"minItems":2,"maxItems":2}`: "a tuple",
		`{"enum":[1,2]}`:                                                                   "a constant that is not a string",
		`{"title":"Literal","type":"string"}`:                                              `the name "Literal"`,
		`{"type":"string","x-go-type":"[]byte"}`:                                           "a schema that names a Go type",
		`{"type":"object","additionalProperties":false}`:                                   "an object that can have no members",
		`{"properties":{"a":{"type":"string"}}}`:                                           `an object's schema without "type": "object"`,
		`{"type":"object","properties":{"a":{}},"additionalProperties":{"type":"string"}}`: "properties beside a schema for other members",
	} {
		want = "thing.json:1:1: Python types are not generated for " + want
		if _, err := emit(t, schema); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got the error %v, want %s", schema, err, want)
		}
	}
}
