package govalue

import (
	stdjson "encoding/json"
	"math"
	"math/big"
	"math/rand"
	"net/netip"
	"reflect"
	"testing"
	"testing/quick"
	"time"

	"github.com/go-json-experiment/json"
)

type plainLine struct {
	SKU      string            `json:"sku"`
	Quantity uint8             `json:"quantity,omitempty"`
	Price    *float64          `json:"price,omitzero"`
	Labels   map[string]string `json:",omitempty"`
	Notes    []string          `json:"notes,omitzero"`
	Delta    int32
	Hidden   bool `json:"-"`
}

type tree struct {
	Name     string  `json:"name,omitempty"`
	Children []*tree `json:"children"`
	At       time.Time
	Until    time.Time `json:"until,omitzero"`
	Weight   float64   `json:"weight,omitempty"`
	Any      any       `json:"any,omitempty"`
	private  int
}

func checkPlain(t *testing.T, value any) {
	t.Helper()
	got, ok := encodePlain(value)
	want, err := json.Marshal(value, encodeOptions)
	if !ok || err != nil || string(got) != string(want) {
		t.Fatalf("%T: got %s, %v; the library gives %s, %v", value, got, ok, want, err)
	}
}

func TestPlainValuesAreWrittenAsTheLibraryWritesThem(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 300 {
		value, _ := quick.Value(reflect.TypeFor[[]*plainLine](), random)
		checkPlain(t, value.Interface())
	}
	for _, value := range []any{
		"<&>\u2028", 1e21, 1e-7, time.Second, plainLine{}, (*tree)(nil), []int(nil), map[string]any(nil), struct{}{},
		plainLine{Labels: map[string]string{}, Notes: []string{}},
		&tree{Children: []*tree{nil, {Name: "leaf", private: 1}}, Until: time.Unix(1, 5).UTC(), Weight: math.Copysign(0, -1), Any: 0},
		map[string]any{"b": []any{nil, true, 1, 2.5, plainLine{}}, "a": map[string]any{}},
	} {
		checkPlain(t, value)
	}
}

func TestSubtleValuesAreLeftToTheLibrary(t *testing.T) {
	type embeds struct{ plainLine }
	type quoted struct {
		N int `json:"n,string"`
	}
	type clash struct {
		A int `json:"B"`
		B int
	}
	type hiddenInside struct {
		Next *hiddenInside
		Data []byte
	}
	var pointsToItself any
	pointsToItself = &pointsToItself
	holdsItself := map[string]any{}
	holdsItself["again"] = holdsItself
	for _, value := range []any{
		embeds{}, quoted{}, clash{}, []hiddenInside{{Next: &hiddenInside{}}}, float32(1), stdjson.Number("1"), []stdjson.RawMessage{nil},
		[]*big.Int{nil}, netip.Addr{}, map[int]string{}, []any{make(chan int)}, math.NaN(), "\xff", pointsToItself, holdsItself,
	} {
		if text, ok := encodePlain(value); ok {
			t.Errorf("%T was written as %s", value, text)
		}
	}
}
