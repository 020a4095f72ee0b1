package gen_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// chain is a schema whose root is the first of 60 definitions, each of which uses the next as NEXT.
func chain(link, last string) string {
	const length = 60
	links := list(length, `"d%[1]d":`+strings.ReplaceAll(link, "NEXT", `{"$ref":"#/$defs/d%[2]d"}`))
	return fmt.Sprintf(`{"$ref":"#/$defs/d0","$defs":{%s,"d%d":%s}}`, links, length, last)
}

func nested(depth int, before, leaf, after string) string {
	return strings.Repeat(before, depth) + leaf + strings.Repeat(after, depth)
}

// Done naively, each of these takes 2^60 steps or more, to generate or to run, so the test would never end.
func TestNothingTakesExponentialTime(t *testing.T) {
	const object = `{"type":"object","properties":{"z":{"type":"integer"}}}`
	const overlapping = `{"anyOf":[
		{"type":"object","properties":{"c":{"$ref":"#"},"a":{"type":"string"},"z":{"type":"integer"}}},
		{"type":"object","properties":{"c":{"$ref":"#"},"b":{"type":"string"},"z":{"type":"integer"}}}]}`
	cases := []struct{ name, schema, valid, invalid string }{
		{"all", chain(`{"allOf":[NEXT,NEXT],"properties":{"p%[1]d":{"type":"string"}}}`, object), `{"z":1}`, `{"z":""}`},
		{"any", chain(`{"anyOf":[NEXT,{"allOf":[NEXT],"required":["p%[1]d"]}]}`, object), `{"z":1}`, `{"z":""}`},
		{"one", chain(`{"oneOf":[{"allOf":[NEXT],"properties":{"p%[1]d":{"const":"a"}}},{"allOf":[NEXT],"required":["p%[1]d"]}]}`, object), `{"z":1}`, `{"z":""}`},
		{"conditional", chain(`{"if":NEXT,"then":NEXT,"else":NEXT}`, object), `{"z":1}`, `{"z":""}`},
		{"unevaluated", chain(`{"anyOf":[NEXT,NEXT],"unevaluatedProperties":false}`, object), `{"z":1}`, `{"y":1}`},
		{"marks", strings.Replace(chain(`{"anyOf":[NEXT,NEXT]}`, object), "{", `{"unevaluatedProperties":false,`, 1), `{"z":1}`, `{"y":1}`},
		{
			"members", chain(`{"allOf":[{"properties":{"c":NEXT}},{"properties":{"c":NEXT}}]}`, object),
			nested(60, `{"c":`, `{"z":1}`, `}`), nested(60, `{"c":`, `{"z":""}`, `}`),
		},
		{"deep", overlapping, nested(990, `{"c":`, `{}`, `,"a":1}`), nested(990, `{"c":`, `{"z":""}`, `}`)},
		{
			"leaf", strings.ReplaceAll(overlapping, `{"type":"integer"}`, `{"items":{"type":"integer"}}`),
			nested(40, `{"c":`, `{"z":[`+list(200_000, "1")+`]}`, `,"a":1}`), nested(40, `{"c":`, `{"z":[`+list(200_000, "1")+`,""]}`, `}`),
		},
		{
			"arrays", `{"oneOf":[{"type":"array","items":{"$ref":"#"},"contains":{"const":1}},{"type":"array","items":{"$ref":"#"}},{"const":0}]}`,
			nested(990, `[`, `0`, `]`), nested(990, `[`, `2`, `]`),
		},
	}
	module := newModule(t)
	var calls strings.Builder
	for _, c := range cases {
		config := configFor(t, filepath.Join(module, "schemas", c.name), c.schema)
		config.Output, config.Root = filepath.Join(module, c.name+".go"), strings.ToUpper(c.name)
		if size := len(generate(t, config).Files[config.Output]); size > 1<<20 {
			t.Fatalf("%s: the output has %d bytes", c.name, size)
		}
		fmt.Fprintf(&calls, "try(t, new(%s), Validate%[1]s, %q, %q)\n", config.Root, c.valid, c.invalid)
	}
	write(t, filepath.Join(module, "run_test.go"), `package subject
		import ("encoding/json"; "testing")
		func try(t *testing.T, v json.Unmarshaler, validate func([]byte) error, valid, invalid string) {
			for _, read := range []func([]byte) error{validate, v.UnmarshalJSON} {
				if good, bad := read([]byte(valid)), read([]byte(invalid)); good != nil || bad == nil {
					t.Errorf("%T: the valid document gives %v, and the invalid one %v", v, good, bad)
				}
			}
		}
		func Test(t *testing.T) {`+calls.String()+"}")
	goCommand(t, module, "test", "-count=1", "-vet=off", "-timeout=1m", "-gcflags=-N -l", ".")
}
