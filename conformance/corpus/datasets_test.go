package corpus

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/gen/testkit"
)

func TestBenchmarkDataSets(t *testing.T) {
	begin(t)
	dir := testkit.Corpus(t, "benchmark")
	var subjects []*subject
	for _, entry := range must(os.ReadDir(dir))(t) {
		s := &subject{name: entry.Name(), config: gen.Config{
			Schemas: []string{filepath.Join(dir, entry.Name(), "schema.json")},
			Formats: "annotate", // the instances were collected without asserting formats
		}}
		for line := range bytes.Lines(must(os.ReadFile(filepath.Join(dir, s.name, "instances.jsonl")))(t)) {
			s.instances = append(s.instances, instance{name: fmt.Sprint("line ", len(s.instances)+1), data: line, valid: true})
		}
		subjects = append(subjects, s)
	}
	requireAll(t, build(t, selected(t, subjects), ownPackage).try(t, ownInstances))
}
