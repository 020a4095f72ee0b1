package foreign_test

import (
	"math/big"
	"testing"
	"time"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/gen/jsonrt/foreign"
)

func decode[T any](text string) (value T, err error) {
	err = jsonrt.Unmarshal(&value, []byte(text), jsonrt.Accept, func(target *T, d *jsonrt.Doc, v *jsonrt.Value) { foreign.Decode(target, d, v) })
	return value, err
}

func TestIntegersDecodeInAnySpelling(t *testing.T) {
	for text, want := range map[string]string{"1.0": "1", "-25e1": "-250", "1e25": "10000000000000000000000000"} {
		if got, err := decode[*big.Int](text); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
	if got, err := decode[time.Duration]("1e9"); got != time.Second {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"1.5", "1e999999999", `"1"`} {
		if got, err := decode[*big.Int](text); err == nil {
			t.Errorf("%s decodes to %v", text, got)
		}
	}
}
