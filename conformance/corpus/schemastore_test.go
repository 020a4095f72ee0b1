package corpus

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/gen/testkit"
)

const maxRawShare = 0.02

func TestSchemaStore(t *testing.T) {
	begin(t)
	store := testkit.Corpus(t, "schemastore")
	schemas := filepath.Join(store, "schemas")
	var subjects []*subject
	for _, entry := range must(os.ReadDir(filepath.Join(store, "valid")))(t) {
		name := entry.Name()
		subjects = append(subjects, &subject{
			name: name,
			config: gen.Config{
				Schemas: []string{filepath.Join(schemas, name+".json")},
				Maps: []gen.Map{
					{Prefix: "https://json.schemastore.org/", Dir: schemas},
					{Prefix: "https://www.schemastore.org/", Dir: schemas},
				},
			},
			instances: append(
				readInstances(t, filepath.Join(store, "valid", name), true),
				readInstances(t, filepath.Join(store, "invalid", name), false)...),
		})
	}

	m := build(t, selected(t, subjects), ownPackage)
	t.Run("documents", func(t *testing.T) { requireAll(t, m.try(t, ownInstances)) })
	t.Run("mutants", m.tryMutants)
	t.Run("raw", func(t *testing.T) {
		if share, _ := m.rawShare(t); share >= maxRawShare && wholeCorpus() {
			t.Errorf("want under %g%%; with -keep, raw-properties.txt lists them", 100*maxRawShare)
		}
	})
	t.Run("vet", m.vet)
}
