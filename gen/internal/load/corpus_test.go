package load

import (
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

func storeMaps(t testing.TB) []Map {
	t.Helper()
	dir := filepath.Join(testkit.Corpus(t, "schemastore"), "schemas")
	return []Map{{"https://json.schemastore.org/", dir}, {"https://www.schemastore.org/", dir}}
}

func TestRealSchemasLoad(t *testing.T) {
	maps := storeMaps(t)
	var paths []string
	for _, folder := range glob(t, testkit.Corpus(t, "schemastore"), "valid", "*") {
		paths = append(paths, filepath.Join(maps[0].Dir, filepath.Base(folder)+".json"))
	}
	paths = append(paths, glob(t, testkit.Corpus(t, "mcp"), "schema.json")...)
	paths = append(paths, glob(t, testkit.Corpus(t, "benchmark"), "*", "schema.json")...)
	for _, path := range paths {
		set, err := Load(Options{Inputs: []string{path}, Maps: maps})
		if err != nil {
			t.Errorf("%s:\n%v", path, err)
			continue
		}
		checkInvariants(t, set)
		for _, warning := range set.Warnings {
			if strings.Contains(warning.Message, "did you mean") {
				t.Errorf("false alarm: %s", warning)
			} else {
				t.Log(warning)
			}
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
		for _, edge := range s.needs() {
			if to := *edge; to.ID >= len(set.Schemas) || set.Schemas[to.ID] != to {
				t.Fatalf("%s leads to %s, which is not in the set", s.Position, to.Position)
			}
		}
	}
	// Peeling off schemas whose in-place subschemas are gone must leave none.
	waiting := make([]int, len(set.Schemas))
	var free []int
	g := graphOf(set.Schemas, (*Schema).inPlaceEdges)
	for id, targets := range g {
		if waiting[id] = len(targets); waiting[id] == 0 {
			free = append(free, id)
		}
	}
	users := g.reversed()
	for i := 0; i < len(free); i++ {
		for _, user := range users[free[i]] {
			if waiting[user]--; waiting[user] == 0 {
				free = append(free, user)
			}
		}
	}
	if len(free) != len(set.Schemas) {
		t.Errorf("%d schemas lead to a loop", len(set.Schemas)-len(free))
	}
}
