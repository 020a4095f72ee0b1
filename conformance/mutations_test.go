package conformance_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/vectors"
	"github.com/amfkit/amfkit/gen/testkit"
	"github.com/amfkit/amfkit/generated"
	"github.com/amfkit/amfkit/schema"
)

func TestMutatedEnvelopes(t *testing.T) {
	t.Parallel()
	const mutations = 100_000
	secret := orPanic(amf.NewSecret(vectors.TrafficSecret))
	originals := slices.Concat(vectors.Traffic(vectors.Small), vectors.Traffic(vectors.Medium)[:50])
	for _, c := range vectors.Sign() {
		if c.Secret == vectors.TrafficSecret {
			originals = append(originals, []byte(c.Wire))
		}
	}
	bySignature := map[string][]byte{}
	for _, original := range originals {
		bySignature[orPanic(amf.Open(original, secret)).Signature()] = original
	}
	mutator := testkit.NewMutator(t, 1, originals...)
	verdicts := map[vectors.Verdict]int{}
	for i := range mutations {
		mutant := mutator.Mutate(originals[i%len(originals)])

		reference := schema.Validate(mutant)
		if errors.Is(reference, schema.ErrMalformed) {
			t.Fatalf("%s: %v", mutant, reference)
		}
		if err := generated.ValidateEnvelope(mutant); (err == nil) != (reference == nil) {
			t.Fatalf("%s\ngenerated: %v\njsonschema/v5: %v", mutant, err, reference)
		}

		m, err := amf.Open(mutant, secret)
		verdicts[verdictOf(err)]++
		if errors.Is(err, amf.ErrSchema) != (reference != nil) {
			t.Fatalf("%s\nOpen: %v\njsonschema/v5: %v", mutant, err, reference)
		}
		if err == nil {
			// A mutation may swap in another genuine envelope whole, so look that up.
			original := bySignature[m.Signature()]
			wantText(t, "an accepted mutant", string(original), m.Wire())
			if diff := testkit.DiffJSON(signedMembersOf(t, original), signedMembersOf(t, mutant)); diff != "" {
				t.Fatalf("%s was accepted in place of %s: %s", mutant, original, diff)
			}
		}
	}
	for _, verdict := range []vectors.Verdict{vectors.OK, vectors.Schema, vectors.Signature} {
		if verdicts[verdict] < mutations/100 {
			t.Errorf("the mutations seldom reach the verdict %s: %v", verdict, verdicts)
		}
	}
}

// signedMembersOf picks out the signed members without the code under test.
func signedMembersOf(t *testing.T, wire []byte) []byte {
	t.Helper()
	var members map[string]json.RawMessage
	if err := json.Unmarshal(wire, &members); err != nil {
		t.Fatal(err)
	}
	return orPanic(json.Marshal([]json.RawMessage{members["id"], members["sender"], members["recipient"], members["sentAt"], members["payload"]}))
}
