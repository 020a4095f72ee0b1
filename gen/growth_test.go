package gen_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen"
)

// list joins n copies of format, in which %[1]d is the copy's number and %[2]d the next one's.
func list(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.NewReplacer("%[1]d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(format)
	}
	return strings.Join(items, ",")
}

// wideSchemas make a schema of n parts; large is far above what real ones have.
var wideSchemas = []struct {
	name   string
	large  int
	schema func(n int) string
}{
	{"properties", 10_000, func(n int) string {
		return `{"type":"object","required":[` + list(n/2, `"p%[1]d"`) + `],"properties":{` + list(n, `"p%[1]d":{"type":"string"}`) + `}}`
	}},
	{"values", 10_000, func(n int) string { return `{"enum":[` + list(n, `"v%[1]d"`) + `]}` }},
	{"described", 10_000, func(n int) string { return `{"oneOf":[` + list(n, `{"const":"v%[1]d","title":"V"}`) + `]}` }},
	{"tagged", 1000, func(n int) string {
		return `{"oneOf":[` + list(n, `{"type":"object","required":["k"],"properties":{"k":{"const":"v%[1]d"},"a":{"type":"string"}}}`) + `]}`
	}},
	{"untagged", 1000, func(n int) string {
		return `{"anyOf":[` + list(n, `{"type":"object","required":["p%[1]d"],"properties":{"p%[1]d":{"type":"string"}}}`) + `]}`
	}},
	{"conditions", 1000, func(n int) string {
		return `{"type":"object","properties":{"k":{"type":"string"}},"allOf":[` +
			list(n, `{"if":{"properties":{"k":{"const":"v%[1]d"}}},"then":{"properties":{"a":{"type":"object","properties":{"p%[1]d":{"type":"string"}}}}}}`) + `]}`
	}},
	{"uses", 1000, func(n int) string {
		return `{"properties":{` + list(n, `"p%[1]d":{"$ref":"#/$defs/e"}`) + `},"$defs":{"e":{"enum":[` + list(n, `"v%[1]d"`) + `]}}}`
	}},
	{"chain", 1000, func(n int) string {
		return `{"$defs":{` + list(n, `"d%[1]d":{"type":"object","properties":{"next":{"$ref":"#/$defs/d%[2]d","default":{}}}}`) + fmt.Sprintf(`,"d%d":{}}}`, n)
	}},
}

// Allocation stands in for time, since it does not depend on the machine.
func TestGenerationGrowsLinearly(t *testing.T) {
	for _, wide := range wideSchemas {
		allocated := func(n int) float64 {
			config := configFor(t, t.TempDir(), wide.schema(n))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			generate(t, config)
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		if ratio := allocated(1000) / allocated(250); ratio > 5.5 {
			t.Errorf("%s: 4 times the size allocates %.1f times as much", wide.name, ratio)
		}
	}
}

// The code for a very wide object is cut into pieces, so each member is tried.
func TestWideObjects(t *testing.T) {
	const n = 600
	module := newModule(t)
	for _, root := range []string{"Plain", "Ordered"} {
		config := configFor(t, filepath.Join(module, root), `{"type":"object","required":[`+list(n/2, `"p%[1]d"`)+`],
			"properties":{`+list(n, `"p%[1]d":{"type":"string"}`)+`},"additionalProperties":{"type":"integer"}}`)
		config.Output, config.Root, config.KeepOrder = filepath.Join(module, root+".go"), root, root == "Ordered"
		generate(t, config)
	}
	write(t, filepath.Join(module, "run_test.go"), `package subject
		import ("encoding/json"; "fmt"; "strings"; "testing")
		func Test(t *testing.T) {
			const document = `+strconv.Quote(`{`+list(n, `"p%[1]d":"v%[1]d"`)+`,"a":1,"p3x":2,"z":3}`)+`
			for _, v := range []interface{ json.Marshaler; json.Unmarshaler }{new(Plain), new(Ordered)} {
				err := v.UnmarshalJSON([]byte(document))
				if text, _ := v.MarshalJSON(); err != nil || string(text) != document {
					t.Errorf("%T: %v: %s", v, err, text)
				}
				for i := range `+strconv.Itoa(n)+` {
					if v.UnmarshalJSON([]byte(strings.Replace(document, fmt.Sprintf("\"v%d\"", i), "0", 1))) == nil {
						t.Errorf("%T: member %d is not checked", v, i)
					}
				}
			}
		}`)
	goCommand(t, module, "test", "-count=1", "-gcflags=-N -l", ".")
}

func BenchmarkGenerate(b *testing.B) {
	for _, wide := range wideSchemas {
		for _, n := range []int{wide.large / 4, wide.large, wide.large * 4} {
			b.Run(fmt.Sprint(wide.name, "/", n), func(b *testing.B) {
				config := configFor(b, b.TempDir(), wide.schema(n))
				for b.Loop() {
					if _, err := gen.Generate(config); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
