package govalue_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"net/netip"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/amf/internal/govalue"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

const halfEmoji = "\xed\xa0\xbd" // U+D83D in WTF-8

type (
	label string
	token []byte
	base  struct{ Inherited int }
)

func (t token) MarshalText() ([]byte, error) { return t, nil }

type everything struct {
	base
	Name     string          `json:"name"`
	Empty    int             `json:"empty,omitempty"`
	Zero     time.Time       `json:"zero,omitzero"`
	Hidden   string          `json:"-"`
	Quoted   int64           `json:"quoted,string"`
	Twice    string          `json:"twice,string"`
	Number   json.Number     `json:"number"`
	Raw      json.RawMessage `json:"raw"`
	Bytes    []byte
	Nil      []string
	Duration time.Duration
	ByIndex  map[int]label
	Any      any
}

func sample(name string) everything {
	return everything{
		base: base{1}, Name: name, Quoted: math.MaxInt64, Twice: "a", Number: "1.5", Raw: []byte(`{"b":1,"a":2}`),
		Bytes: []byte{1, 2}, Duration: time.Second, ByIndex: map[int]label{2: label(name), 1: "a"},
		Any: map[string]any{name: []any{name, 1.5}, "a": nil},
	}
}

func TestEncodeAgreesWithEncodingJSON(t *testing.T) {
	for _, value := range []any{
		sample("é"), new(sample("x")), (*everything)(nil), (*time.Time)(nil), time.Unix(0, 0).UTC(), big.NewInt(7),
		netip.MustParseAddr("::1"), json.Number("12"), json.RawMessage(nil), float32(0.1), [2]byte{1, 2}, struct{}{},
	} {
		want, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := govalue.Encode(value); string(got) != string(want) || err != nil {
			t.Errorf("%T: got %s, %v; want %s", value, got, err, want)
		}
	}
}

func TestValuesSurviveTheRoundTrip(t *testing.T) {
	for _, name := range []string{"<&>\u2028\ufffd", "cut " + halfEmoji, `\ud83d is only text`} {
		text, encodeErr := govalue.Encode(sample(name))
		if encodeErr != nil {
			t.Fatalf("%q: %v", name, encodeErr)
		}
		var got everything
		if err := govalue.Decode(text, &got); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if diff := cmp.Diff(sample(name), got, cmp.AllowUnexported(everything{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}

func TestEncodeNamesTheMemberThatItRefuses(t *testing.T) {
	type node struct{ Next *node }
	cycle := &node{}
	cycle.Next = cycle
	if _, err := govalue.Encode(cycle); err == nil {
		t.Error("a cycle was encoded")
	}
	for want, value := range map[string]any{
		"/a/1":     map[string]any{"a": []float64{1, math.NaN()}},
		"/0":       []any{math.Inf(1)},
		"/name":    sample("\xff"),
		"/named":   map[string]label{"named": "\xff"},
		"/text":    map[string]any{"a": halfEmoji, "text": token("\xff")},
		"/channel": map[string]any{"channel": make(chan int)},
		"/raw":     map[string]any{"raw": jsonrt.Raw("{")},
	} {
		if text, err := govalue.Encode(value); err == nil || err.Pointer != want {
			t.Errorf("got %s, %v; want an error at %s", text, err, want)
		}
	}
	if text, err := govalue.Encode(map[string]int{"\xff": 1}); err == nil {
		t.Errorf("a name that is not UTF-8 gave %s", text)
	}
}

func TestDecodeMatchesNamesExactly(t *testing.T) {
	var got struct {
		Amount int `json:"amount"`
	}
	if err := govalue.Decode(`{"amount":1,"AMOUNT":2}`, &got); err != nil || got.Amount != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDecodeNamesTheMemberThatDoesNotFit(t *testing.T) {
	for text, want := range map[jsonrt.Raw]string{
		`{"a":["x"]}`: "/a/0: a string does not fit the Go type int8",
		`{"a":[300]}`: "/a/0: the Go type int8 cannot be decoded: value out of range",
	} {
		err := govalue.Decode(text, new(map[string][]int8))
		if _, ok := errors.AsType[*jsonrt.ValueError](err); !ok || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
