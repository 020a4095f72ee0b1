package load

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen/testkit"
)

func glob(t testing.TB, parts ...string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(parts...))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files match %q (error: %v)", parts, err)
	}
	return paths
}

func TestSuiteSchemasLoad(t *testing.T) {
	suite := testkit.Corpus(t, "json-schema-test-suite")
	maps := []Map{{"http://localhost:1234/", filepath.Join(suite, "remotes")}}
	input := filepath.Join(t.TempDir(), "schema.json")
	for _, name := range draftNames[draft4:] {
		folder := filepath.Join(suite, "tests", "draft"+name)
		for _, pattern := range []string{"*.json", "optional/*.json", "optional/format/*.json"} {
			for _, path := range glob(t, folder, pattern) {
				var faults Diagnostics
				groups := parseFile(path, &faults)
				if len(faults) > 0 {
					t.Fatal(faults)
				}
				for _, group := range groups.items() {
					if err := os.WriteFile(input, []byte(group.member("schema").json()), 0o600); err != nil {
						t.Fatal(err)
					}
					set, err := Load(Options{Inputs: []string{input}, Draft: name, Maps: maps})
					if err != nil {
						t.Errorf("%s: %v", group.at, err)
						continue
					}
					checkInvariants(t, set)
				}
			}
		}
	}
}

func storeMaps(t testing.TB) []Map {
	t.Helper()
	dir := filepath.Join(testkit.Corpus(t, "schemastore"), "schemas")
	return []Map{{"https://json.schemastore.org/", dir}, {"https://www.schemastore.org/", dir}}
}

func TestRealSchemasLoad(t *testing.T) {
	maps := storeMaps(t)
	paths := glob(t, maps[0].Dir, "*.json")
	paths = append(paths, glob(t, testkit.Corpus(t, "mcp"), "schema.json")...)
	paths = append(paths, glob(t, testkit.Corpus(t, "benchmark"), "*", "schema.json")...)
	for _, path := range paths {
		set, err := Load(Options{Inputs: []string{path}, Maps: maps})
		if err != nil {
			t.Errorf("%s:\n%v", path, err)
			continue
		}
		checkInvariants(t, set)
		if len(set.Warnings) > 0 {
			t.Log(strings.ReplaceAll(set.Warnings.Error(), maps[0].Dir, ""))
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	maps := storeMaps(b)
	for name, path := range map[string]string{
		"mcp":      filepath.Join(testkit.Corpus(b, "mcp"), "schema.json"),
		"cloudify": filepath.Join(maps[0].Dir, "cloudify.json"),
		"package":  filepath.Join(maps[0].Dir, "package.json"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Load(Options{Inputs: []string{path}, Maps: maps}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// checkInvariants tests what the rest of the generator relies on.
func checkInvariants(t *testing.T, set *Set) {
	t.Helper()
	documents := map[*Document]bool{}
	for _, document := range set.Documents {
		documents[document] = true
		if document.Name == "" || document.Input && document.Root == nil {
			t.Errorf("document %+v lacks a name or a root", document)
		}
	}
	for id, s := range set.Schemas {
		if s.ID != id || !documents[s.Document] || s.Position.Line < 1 || s.Position.Column < 1 {
			t.Fatalf("schema %d has a wrong ID, document or position: %+v", id, s)
		}
		for _, edge := range fieldEdges(s.edges(), &s.Original) {
			if to := *edge; to.ID >= len(set.Schemas) || set.Schemas[to.ID] != to {
				t.Fatalf("%s leads to %s, which is not in the set", s.Position, to.Position)
			}
		}
	}
}
