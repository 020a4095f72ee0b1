package jsonrt_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/gen/testkit"
)

// inside writes {"a/b":["\"[",VALUE]}, so that VALUE is at /a~1b/1.
func inside(value func(*jsonrt.Encoder)) func(*jsonrt.Encoder) {
	writers := []func(*jsonrt.Encoder){func(e *jsonrt.Encoder) { e.String(`"[`) }, value}
	return func(e *jsonrt.Encoder) {
		e.BeginObject()
		e.Name("a/b")
		jsonrt.EncodeSlice(e, writers, func(write *func(*jsonrt.Encoder), e *jsonrt.Encoder) { (*write)(e) })
		e.EndObject()
	}
}

func TestEncodeErrorsNameTheMember(t *testing.T) {
	for want, value := range map[string]func(*jsonrt.Encoder){
		"JSON cannot hold NaN":          func(e *jsonrt.Encoder) { e.Float64(math.NaN()) },
		"the string is not valid UTF-8": func(e *jsonrt.Encoder) { e.String("long enough \n\xff") },
		"a value is required":           func(e *jsonrt.Encoder) { e.Present(false) },
		`"ten" is not a number`:         func(e *jsonrt.Encoder) { e.Number("ten") },
		"the raw value is not JSON":     func(e *jsonrt.Encoder) { e.Raw(`1,"injected":2`) },
		"the Value of U is int":         func(e *jsonrt.Encoder) { e.WrongVariant(1, "U") },
		`the member name "x" is repeated`: func(e *jsonrt.Encoder) {
			e.BeginObject()
			e.Write(`"x":1,`)
			jsonrt.EncodeMembers(e, map[string]bool{"x": true}, jsonrt.EncodeBool, []string{"x"})
			e.EndObject()
		},
	} {
		text, err := jsonrt.Marshal(inside(value))
		if validating := jsonrt.ValidateEncoded(inside(value), jsonrt.Accept); errorText(validating) != errorText(err) {
			t.Errorf("validating gives %v, but encoding gives %v", validating, err)
		}
		if !errors.As(err, new(*jsonrt.EncodeError)) || !strings.HasPrefix(err.Error(), "/a~1b/1: "+want) || text != nil {
			t.Errorf("got %q, %v; want the error %s", text, err, want)
		}
	}
}

func TestRawValuesCannotJoinUp(t *testing.T) {
	for _, halves := range [][]jsonrt.Raw{{"1,2"}, {"[1", "2]"}, {`"a`, `b"`}, {"1],[2"}, {`{"a":1`, `"b":2}`}} {
		err := jsonrt.ValidateEncoded(func(e *jsonrt.Encoder) {
			jsonrt.EncodeSlice(e, [][]jsonrt.Raw{halves}, func(raws *[]jsonrt.Raw, e *jsonrt.Encoder) { jsonrt.EncodeSlice(e, *raws, jsonrt.EncodeRaw) })
		}, jsonrt.Accept)
		if !strings.HasPrefix(errorText(err), "/0/0: the raw value is not JSON") {
			t.Errorf("%q: got %v", halves, err)
		}
	}
}

func TestValueThatContainsItself(t *testing.T) {
	type node []any
	cycle := node{nil, nil}
	var encode func(*any, *jsonrt.Encoder)
	encode = func(_ *any, e *jsonrt.Encoder) { jsonrt.EncodeSlice(e, cycle, encode) }
	if _, err := jsonrt.Marshal(func(e *jsonrt.Encoder) { encode(nil, e) }); !strings.Contains(errorText(err), "limit of 1000; does the value contain itself") {
		t.Errorf("got %v", err)
	}
	if _, err := jsonrt.ParseEncoded(func(e *jsonrt.Encoder) { encode(nil, e) }, 1500); !strings.Contains(errorText(err), "limit of 1500;") {
		t.Errorf("with a raised limit, got %v", err)
	}
}

func TestRawValueThatIsTooDeepInItsPlace(t *testing.T) {
	deepest := []jsonrt.Raw{jsonrt.Raw(strings.Repeat("[", jsonrt.MaxDepth) + strings.Repeat("]", jsonrt.MaxDepth))}
	_, err := jsonrt.Marshal(func(e *jsonrt.Encoder) { jsonrt.EncodeSlice(e, deepest, jsonrt.EncodeRaw) })
	if want := "/0: with the levels around it, nesting is deeper than the limit of 1000"; errorText(err) != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestSurrogateHalvesCannotBeJoined(t *testing.T) {
	const high, low = "\xed\xa0\xbd", "\xed\xb8\x80"
	if got, ok := jsonrt.AppendQuoted(nil, low+high); !ok || string(got) != `"\ude00\ud83d"` {
		t.Errorf("got %s, %v", got, ok)
	}
	if got, ok := jsonrt.AppendQuoted(nil, high+low); ok {
		t.Errorf("got %s, which would be read back as another string", got)
	}
}

// reencode writes v through the decoder and encoder of each kind.
func reencode(d *jsonrt.Doc, v *jsonrt.Value, e *jsonrt.Encoder) {
	keep := func(target **jsonrt.Value, _ *jsonrt.Doc, v *jsonrt.Value) { *target = v }
	write := func(v **jsonrt.Value, e *jsonrt.Encoder) { reencode(d, *v, e) }
	switch v.Kind() {
	case jsonrt.KindObject:
		jsonrt.EncodeMap(e, jsonrt.DecodeMap(d, v, keep), write)
	case jsonrt.KindArray:
		jsonrt.EncodeSlice(e, jsonrt.DecodeSlice(d, v, keep), write)
	case jsonrt.KindString:
		e.String(*d.NewString(v))
	case jsonrt.KindFraction:
		e.Float64(*d.NewFloat64(v))
	case jsonrt.KindBoolean:
		e.Bool(*d.NewBool(v))
	default:
		e.Raw(d.Raw(v))
	}
}

func TestRandomDocumentsSurviveDecodingAndEncoding(t *testing.T) {
	random := testkit.NewRandomJSON(6)
	for range 20_000 {
		want := random.Document()
		d, err := jsonrt.Parse(want)
		if err != nil {
			t.Fatalf("%q: %v", want, err)
		}
		got, err := jsonrt.Marshal(func(e *jsonrt.Encoder) { reencode(d, d.Root(), e) })
		if diff := testkit.DiffJSON(want, got); err != nil || diff != "" {
			t.Fatalf("%q became %q, %v: %s", want, got, err, diff)
		}
		d.Release()
	}
}
