package dataset

import (
	"encoding/json"
	"maps"
	"slices"
)

// probedDocuments is how many of a set's documents are spoilt.
const probedDocuments = 20

// Probes returns documents of which many are invalid: a value of each type alone, and
// in place of each top-level member. Validators must agree on them, so that one that
// accepts everything is noticed.
func (s Set) Probes() (probes [][]byte, _ error) {
	values := [][]byte{[]byte(`null`), []byte(`-7.5`), []byte(`"?"`), []byte(`[[]]`), []byte(`{"?":{}}`)}
	probes = slices.Clone(values)
	for _, document := range s.Documents[:min(len(s.Documents), probedDocuments)] {
		var members map[string]json.RawMessage
		if json.Unmarshal(document, &members) != nil {
			continue // not an object
		}
		for _, name := range slices.Sorted(maps.Keys(members)) {
			spoilt := maps.Clone(members)
			spoilt[name] = values[len(probes)%len(values)]
			probe, err := json.Marshal(spoilt)
			if err != nil {
				return nil, err
			}
			probes = append(probes, probe)
		}
	}
	return probes, nil
}
