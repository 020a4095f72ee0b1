package corpus

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/gen/testkit"
)

func TestMCP(t *testing.T) {
	begin(t)
	dir := testkit.Corpus(t, "mcp")
	file := filepath.Join(dir, "schema.json")
	var examples []instance
	for _, entry := range must(os.ReadDir(filepath.Join(dir, "examples")))(t) {
		for _, example := range readInstances(t, filepath.Join(dir, "examples", entry.Name()), true) {
			example.name, example.definition = entry.Name()+"/"+example.name, entry.Name()
			examples = append(examples, example)
		}
	}
	variants := throughUnions(t, file, examples)
	mcp := &subject{name: "mcp", config: gen.Config{Schemas: []string{file}}, instances: slices.Concat(examples, variants)}

	m := build(t, selected(t, []*subject{mcp}), ownPackage)
	t.Run("examples", func(t *testing.T) { requireAll(t, m.try(t, func(*subject) []instance { return examples })) })
	t.Run("unions", func(t *testing.T) { requireAll(t, m.try(t, func(*subject) []instance { return variants })) })
	t.Run("mutants", m.tryMutants)
	t.Run("raw", func(t *testing.T) {
		if _, locations := m.rawShare(t); len(locations) > 0 {
			t.Errorf("want none, got:\n%s", strings.Join(locations, "\n"))
		}
	})
	t.Run("vet", m.vet)
}

// throughUnions repeats each example for every union that lists its definition.
func throughUnions(t *testing.T, file string, examples []instance) (variants []instance) {
	t.Helper()
	type branch struct {
		Ref string `json:"$ref"`
	}
	var schema struct {
		Definitions map[string]struct{ AnyOf, OneOf []branch } `json:"$defs"`
	}
	if err := json.Unmarshal(must(os.ReadFile(file))(t), &schema); err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Definitions)) {
		union := schema.Definitions[name]
		for _, example := range examples {
			if slices.Contains(slices.Concat(union.AnyOf, union.OneOf), branch{"#/$defs/" + example.definition}) {
				example.name += " as " + name
				example.definition, example.variant = name, example.definition
				variants = append(variants, example)
			}
		}
	}
	if len(variants) == 0 {
		t.Fatal("no example belongs to a union")
	}
	return variants
}
