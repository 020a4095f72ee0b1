package corpus

import (
	"fmt"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/amfkit/amfkit/gen/testkit"
)

// tryMutants requires the oracle's verdict on mutants of every instance.
func (m *module) tryMutants(t *testing.T) {
	node := testkit.Tool(t, "node")
	requireAll(t, m.try(t, func(s *subject) []instance {
		mutants := mutate(t, s, *mutationCount)
		o := newOracle(t, s.config)
		o.matchPatternsWith(node, slices.Concat(s.instances, mutants))
		for _, in := range s.instances {
			if o.accepts(in) != in.valid {
				t.Errorf("%s: the oracle itself is wrong about %s", s.name, in.name)
			}
		}
		for i := range mutants {
			mutants[i].valid = o.accepts(mutants[i])
		}
		return mutants
	}))
}

// mutate returns mutants of a subject's instances, without their verdicts.
func mutate(t *testing.T, s *subject, count int) (mutants []instance) {
	t.Helper()
	var donors [][]byte
	for _, in := range s.instances {
		donors = append(donors, in.data)
	}
	mutator := testkit.NewMutator(t, seedFor(s.name), donors...)
	for _, in := range s.instances {
		for i := range count {
			mutants = append(mutants, instance{
				name: fmt.Sprintf("mutant %d of %s", i, in.name), data: mutator.Mutate(in.data), definition: in.definition, synthetic: true,
			})
		}
	}
	return mutants
}

// seedFor depends on no other schema, so that -schema reproduces a failure.
func seedFor(name string) uint64 { return *seed<<32 | uint64(crc32.ChecksumIEEE([]byte(name))) }
