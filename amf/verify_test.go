package amf_test

import (
	"errors"
	"testing"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/vectors"
)

func TestVerifyGivesTheVerdictOfEachVector(t *testing.T) {
	for _, c := range vectors.Verify() {
		err := amf.Verify([]byte(c.Wire), must(amf.NewSecret(c.Secret)))
		if c.Want == vectors.OK && err != nil || c.Want != vectors.OK && !errors.Is(err, amf.Reason(c.Want)) {
			t.Errorf("%s: got %v, want %s", c.Name, err, c.Want)
		}
	}
}

func TestVerifyNeedsNoKeyToTheBox(t *testing.T) {
	wire := fromPlanner(t, amf.NewEvent("plans", 1), plannerKey, amf.SealToRecipient(team))
	if err := amf.Verify(wire, team); err != nil {
		t.Error(err)
	}
	if err := amf.Verify(wire, coderKey.Public()); !errors.Is(err, amf.ErrSignature) {
		t.Errorf("with another key: got %v", err)
	}
}
