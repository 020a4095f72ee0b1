package corpus

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	randomCandidates = 500 // values tried on each schema
	randomKept       = 20  // the most that are kept of the valid ones, and of the invalid ones
	randomMutants    = 2   // of each value that is kept
)

func TestRandomSchemas(t *testing.T) {
	begin(t)
	for _, d := range dialects {
		t.Run("draft"+d.name, func(t *testing.T) {
			t.Parallel()
			subjects := make([]*subject, *randomCount)
			for i := range subjects {
				name := fmt.Sprint("random/", i)
				subjects[i] = &subject{
					name:      name,
					text:      must(json.Marshal(newMaker(d, name).document()))(t),
					instances: []instance{{}}, // asks for a root type; the oracle needs the file that build writes
				}
			}
			m := build(t, selected(t, subjects), sharedPackage)
			requireAll(t, m.try(t, func(s *subject) []instance { return randomInstances(t, s, newMaker(d, s.name+" values")) }))
		})
	}
}

func newMaker(d dialect, name string) *maker {
	return &maker{dialect: d, random: rand.New(rand.NewPCG(seedFor(d.name+name), 0))}
}

// randomInstances picks as many valid values as invalid ones, where there are
// enough, and adds mutants of the valid ones, which lie near the border.
func randomInstances(t *testing.T, s *subject, m *maker) []instance {
	t.Helper()
	o := newOracle(t, s.config)
	seen := map[string]bool{}
	byVerdict := map[bool][]instance{}
	for i := range randomCandidates {
		in := instance{name: fmt.Sprint("value ", i), data: must(json.Marshal(m.value(3)))(t), synthetic: true}
		if seen[string(in.data)] {
			continue
		}
		seen[string(in.data)] = true
		if in.valid = o.accepts(in); len(byVerdict[in.valid]) < randomKept {
			byVerdict[in.valid] = append(byVerdict[in.valid], in)
		}
	}
	mutants := mutate(t, &subject{name: s.name, instances: byVerdict[true]}, randomMutants)
	for i := range mutants {
		mutants[i].valid = o.accepts(mutants[i])
	}
	return slices.Concat(byVerdict[true], byVerdict[false], mutants)
}
