package envelope

import (
	"bytes"
	"errors"
	"testing"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/vectors"
)

func trafficSecret(t *testing.T) *amf.Secret {
	t.Helper()
	secret, err := amf.NewSecret(vectors.TrafficSecret)
	if err != nil {
		t.Fatal(err)
	}
	return secret
}

func TestOriginalsMustSignToTheRecordedBytes(t *testing.T) {
	wires := vectors.Traffic(vectors.Medium)
	if _, err := Originals(wires, trafficSecret(t)); err != nil {
		t.Error(err)
	}
	if _, err := Originals([][]byte{Forge(wires[0])}, trafficSecret(t)); err == nil {
		t.Error("a forgery passes")
	}
}

func TestVariantsDifferAndGetTheirVerdicts(t *testing.T) {
	secret := trafficSecret(t)
	for _, variant := range Variants {
		for _, wire := range append(vectors.Traffic(vectors.Small), vectors.Traffic(vectors.Medium)...) {
			changed := variant.Of(wire)
			_, err := amf.Open(changed, secret)
			if err := variant.Check(err); err != nil || bytes.Equal(changed, wire) {
				t.Fatalf("%s: %v: %s", variant.Name, err, changed)
			}
		}
		if variant.Check(amf.ErrUnseal) == nil {
			t.Errorf("%s takes any verdict", variant.Name)
		}
	}
}

func TestConventionalValidatesAndVerifies(t *testing.T) {
	c, err := NewConventional(vectors.TrafficSecret)
	if err != nil {
		t.Fatal(err)
	}
	wire := vectors.Traffic(vectors.Small)[0]
	if err := c.Open(wire); err != nil {
		t.Error(err)
	}
	if err := c.Open(Forge(wire)); !errors.Is(err, ErrMismatch) {
		t.Errorf("a forgery gives %v", err)
	}
	if c.Open(bytes.Replace(wire, []byte(`"0.1"`), []byte(`"9"`), 1)) == nil {
		t.Error("an unknown version passes")
	}
}

func TestShapesOpenAsTheyWereWritten(t *testing.T) {
	for _, shape := range Shapes {
		payload := shape.Payload(1)
		wire, err := AsWritten(payload, trafficSecret(t))
		if err == nil {
			_, err = amf.Open(wire, trafficSecret(t), ShapeLimits)
		}
		if err != nil || !bytes.Contains(wire, []byte(payload)) {
			t.Errorf("%s is refused or respelt: %v", shape.Name, err)
		}
	}
}
