package runner

import (
	"slices"

	"github.com/amfkit/amfkit/conformance/adapter"
)

// Level is a part of the suite that an implementation may pass by itself.
type Level string

// The levels.
const (
	// Base is AMF v0.2, as the TypeScript implementation behaves.
	Base Level = "base"
	// Strict is where this project refuses more, and the reasons for refusals.
	Strict Level = "strict"
	// Ed25519 is signing and verifying with Ed25519.
	Ed25519 Level = "ed25519"
	// Seal is sealing and unsealing payloads.
	Seal Level = "seal"
)

// Levels returns all levels.
func Levels() []Level { return []Level{Base, Strict, Ed25519, Seal} }

func (l Level) feature() adapter.Feature {
	if l == Base {
		return adapter.FeatureHmac
	}
	return adapter.Feature(l)
}

// testCase is one request, either sign or open, and what must come of it.
type testCase struct {
	name  string
	level Level
	sign  *adapter.Sign
	open  *adapter.Open

	refusal    *refusal // nil if the request must succeed
	signedText []byte
	wire       []byte      // the result of sign, unless it seals
	reader     adapter.Key // the private key that opens what sign seals
}

// refusal is why a request must be refused.
type refusal struct {
	reason adapter.Reason // empty where the protocol names none
	hint   string         // for an adapter that does not refuse
	strict bool           // only the stricter rules refuse it
}

func refusalFor(reason adapter.Reason) *refusal {
	return &refusal{reason: reason, hint: acceptanceHints[reason]}
}

// features returns what an adapter must declare to be sent the case.
func (c *testCase) features() []adapter.Feature {
	algorithm := adapter.FeatureEd25519
	if c.sign != nil && c.sign.Secret != nil || c.open != nil && c.open.Secret != nil {
		algorithm = adapter.FeatureHmac
	}
	features := []adapter.Feature{c.level.feature(), algorithm}
	if c.refusal != nil && c.refusal.strict {
		features = append(features, adapter.FeatureStrict)
	}
	return features
}

func caseName(level Level, kind, name string) string { return string(level) + "/" + kind + "/" + name }

// suite returns the vectors, and then count random messages of each kind.
func suite(seed uint64, count int) ([]testCase, error) {
	extensions, err := extensionCases()
	if err != nil {
		return nil, err
	}
	random, err := randomCases(seed, count)
	return slices.Concat(signCases(), verifyCases(), unsignableCases(), extensions, random), err
}
