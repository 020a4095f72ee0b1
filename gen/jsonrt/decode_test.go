package jsonrt_test

import (
	"errors"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// checkNumbers decodes each text; those in beyond must give a RangeError and change nothing.
func checkNumbers[T comparable](t *testing.T, decode jsonrt.Decoder[T], untouched T, fitting map[string]T, beyond ...string) {
	t.Helper()
	for text, want := range fitting {
		var got T
		if err := jsonrt.Unmarshal(&got, []byte(text), jsonrt.Accept, decode); err != nil || got != want {
			t.Errorf("%s as %T: got %v, %v; want %v", text, got, got, err, want)
		}
	}
	for _, text := range beyond {
		got := untouched
		if err := jsonrt.Unmarshal(&got, []byte(text), jsonrt.Accept, decode); !errors.As(err, new(*jsonrt.RangeError)) || got != untouched {
			t.Errorf("%s as %T: got %v, %v; want a RangeError", text, got, got, err)
		}
	}
}

func TestNumbersFitOrAreRefused(t *testing.T) {
	checkNumbers(t, jsonrt.DecodeInt64[int64], 7, map[string]int64{
		"1.0": 1, "-0": 0, "0e999999": 0, "25e1": 250, "9007199254740993.0": 9007199254740993,
		"9223372036854775807": math.MaxInt64, "-9223372036854775808": math.MinInt64,
	}, "9223372036854775808", "-9223372036854775809", "18446744073709551617", "1e19", "1e999999999")
	checkNumbers(t, jsonrt.DecodeUint64[uint64], 7, map[string]uint64{"18446744073709551615": math.MaxUint64, "-0.0": 0},
		"18446744073709551616", "-1")
	checkNumbers(t, func(n *int8, d *jsonrt.Doc, v *jsonrt.Value) { *n = jsonrt.Signed[int8](d, v) }, 7,
		map[string]int8{"-128": -128, "127.0": 127}, "128", "1e30")
	checkNumbers(t, func(n *uint8, d *jsonrt.Doc, v *jsonrt.Value) { *n = jsonrt.Unsigned[uint8](d, v) }, 7,
		map[string]uint8{"255": 255}, "256", "-1")
	checkNumbers(t, jsonrt.DecodeFloat64[float64], 7, map[string]float64{
		"0.1": 0.1, "-2.5e3": -2500, "1e-999": 0, "1e308": 1e308, "9007199254740992": 1 << 53, "100000000000000000000": 1e20,
	}, "1e309", "-1e999999999", "9007199254740993")
}

func TestDecodedValuesOwnTheirMemory(t *testing.T) {
	decode := func(members *map[string]jsonrt.Raw, d *jsonrt.Doc, v *jsonrt.Value) {
		*members = jsonrt.DecodeMap(d, v, jsonrt.DecodeRaw[jsonrt.Raw])
	}
	data := []byte(`{"plain": "a b", "\u00e9": [1, " \" ", {"x": null}]}`)
	var got, next map[string]jsonrt.Raw
	err := jsonrt.Unmarshal(&got, data, jsonrt.Accept, decode)
	clear(data)
	err = errors.Join(err, jsonrt.Unmarshal(&next, []byte(`{"other": "zzz", "\u00e8": [0, 0, 0, 0, 0, 0, 0, 0]}`), jsonrt.Accept, decode))
	if diff := cmp.Diff(map[string]jsonrt.Raw{"plain": `"a b"`, "é": `[1," \" ",{"x":null}]`}, got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestSlicesFromOneBlockDoNotOverlap(t *testing.T) {
	d := parse(t, `[["a"],[],["b\n"],"c","d","e","f","g","h","i","j","k","l"]`)
	first := d.Root().FirstItem()
	a, empty, b := d.Strings(first), d.Strings(first.Next()), d.Strings(first.Next().Next())
	a, empty = append(a, "x"), append(empty, "y")
	if diff := cmp.Diff([][]string{{"a", "x"}, {"y"}, {"b\n"}}, [][]string{a, empty, b}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
