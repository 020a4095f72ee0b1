package jsonrt_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

func randomNumber(random *rand.Rand) string {
	digits := func(most int) string {
		var text strings.Builder
		for range 1 + random.IntN(most) {
			text.WriteByte("0001259"[random.IntN(7)])
		}
		return text.String()
	}
	most := []int{1, 2, 3, 24}[random.IntN(4)]
	text := []string{"", "-"}[random.IntN(2)] + []string{"0", "2" + digits(most), "1"}[random.IntN(3)]
	if random.IntN(2) == 0 {
		text += "." + digits(most)
	}
	if random.IntN(3) == 0 {
		text += fmt.Sprint("e", random.IntN(60)-30)
	}
	return text
}

func TestNumbersAgreeWithRationals(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	for range 50_000 {
		a, b := randomNumber(random), randomNumber(random)
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		holds := func(keyword func(*jsonrt.Doc, *jsonrt.Value, string, string) bool) bool {
			return jsonrt.Validate([]byte(a), func(d *jsonrt.Doc, v *jsonrt.Value) bool { return keyword(d, v, b, "") }) == nil
		}
		order := x.Cmp(y)
		got := []bool{
			holds((*jsonrt.Doc).Minimum), holds((*jsonrt.Doc).ExclusiveMinimum), holds((*jsonrt.Doc).Maximum),
			holds((*jsonrt.Doc).ExclusiveMaximum), holds((*jsonrt.Doc).Const), y.Sign() > 0 && holds((*jsonrt.Doc).MultipleOf),
		}
		want := []bool{order >= 0, order > 0, order <= 0, order < 0, order == 0, y.Sign() > 0 && new(big.Rat).Quo(x, y).IsInt()}
		if !cmp.Equal(want, got) {
			t.Fatalf("%s against %s: got %v, want %v", a, b, got, want)
		}
	}
}

func TestHugeExponents(t *testing.T) {
	for _, c := range []struct {
		number, divisor string
		want            bool
	}{
		{"1e999999999", "0.01", true}, {"1e999999999", "3", false}, {"3e999999999", "3072", true},
		{"1e-999999999", "1e-1000000000", true}, {"1", "1e999999999", false},
	} {
		err := jsonrt.Validate([]byte(c.number), func(d *jsonrt.Doc, v *jsonrt.Value) bool { return d.MultipleOf(v, c.divisor, "") })
		if (err == nil) != c.want {
			t.Errorf("%s multipleOf %s: got %v", c.number, c.divisor, err)
		}
	}
}

func TestUniqueItemsAtEveryLength(t *testing.T) {
	unique := func(d *jsonrt.Doc, v *jsonrt.Value) bool { return d.UniqueItems(v, "") }
	for _, c := range []struct {
		a, b  string
		equal bool
	}{
		{"1.0", "10e-1", true}, {"0", "-0.0", true}, {"12.5", "1.25e1", true}, {"1", "-1", false}, {"true", "false", false},
		{`"\u0061\n"`, `"a\u000a"`, true}, {`"\u0061"`, `"\u0062"`, false}, {`"\ud800"`, `"\ud801"`, false},
		{`{"a":[1],"b":2}`, `{"\u0062":2.0,"a":[1]}`, true}, {`{"a":1,"b":2}`, `{"a":2,"b":1}`, false},
		{"[[1],2]", "[[1,2]]", false}, {"[]", "{}", false}, {"9007199254740992", "9007199254740993", false},
		{wideObject(200, `,"x":1`), `{"x":1,` + wideObject(200, "")[1:], true},
		{wideObject(200, `,"x":1`), `{"y":1,` + wideObject(200, "")[1:], false},
	} {
		for _, between := range []int{0, 6, 7, 100} {
			text := "[" + c.a
			for i := range between {
				text += fmt.Sprintf(`,"filler %d"`, i)
			}
			if err := jsonrt.Validate([]byte(text+","+c.b+"]"), unique); (err != nil) != c.equal {
				t.Errorf("%.30s and %.30s, %d apart: got %v", c.a, c.b, between, err)
			}
		}
	}
}

func TestLengthCountsCodePoints(t *testing.T) {
	for text, length := range map[string]int{`""`: 0, `"é😀"`: 2, `"\ud83d\ude00"`: 1, `"\ud83d"`: 1, `"a\n\u00e9"`: 3} {
		d := parse(t, text)
		for limit := range 5 {
			long := d.Passes(d.Root(), func(d *jsonrt.Doc, v *jsonrt.Value) bool { return d.MinLength(v, limit, "") })
			short := d.Passes(d.Root(), func(d *jsonrt.Doc, v *jsonrt.Value) bool { return d.MaxLength(v, limit, "") })
			if long != (length >= limit) || short != (length <= limit) {
				t.Errorf("%s against %d: minLength %v, maxLength %v", text, limit, long, short)
			}
		}
	}
}

func TestEnumOfEverySize(t *testing.T) {
	var enum jsonrt.Enum
	for size := range 40 {
		for i := range 42 {
			err := jsonrt.Validate(fmt.Appendf(nil, `"%d"`, i), func(d *jsonrt.Doc, v *jsonrt.Value) bool { return d.Enum(v, &enum, "") })
			if (err == nil) != (i < size) {
				t.Fatalf("%d in an enum of %d: got %v", i, size, err)
			}
		}
		enum.Strings = append(enum.Strings, fmt.Sprint(size))
	}
}

// onlyStrings refuses each scalar that is no string, at any depth.
func onlyStrings(d *jsonrt.Doc, v *jsonrt.Value) bool {
	for m := v.FirstMember(); m != v.Next(); m = m.Next() {
		if !onlyStrings(d, m.Value()) {
			return false
		}
	}
	for x := v.FirstItem(); x != v.Next(); x = x.Next() {
		if !onlyStrings(d, x) {
			return false
		}
	}
	return v.Is(jsonrt.KindObject|jsonrt.KindArray) || d.Type(v, jsonrt.KindString, "s.json#")
}

func TestViolations(t *testing.T) {
	err := jsonrt.Validate([]byte(`{"a/b":["x",{"~":1}],"\u001b[2J":null}`), onlyStrings)
	var invalid *jsonrt.ValidationError
	if !errors.As(err, &invalid) {
		t.Fatalf("got %v", err)
	}
	want := []jsonrt.Violation{
		{Pointer: "/a~1b/1/~0", Keyword: "s.json#/type", Message: "expected a string, found 1", Offset: 17},
		{Pointer: "/\x1b[2J", Keyword: "s.json#/type", Message: "expected a string, found null", Offset: 33},
	}
	if diff := cmp.Diff(want, invalid.Violations); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if strings.Contains(err.Error(), "\x1b") {
		t.Errorf("the message %q holds an escape character", err)
	}
}

func TestViolationsAreCapped(t *testing.T) {
	var invalid *jsonrt.ValidationError
	if err := jsonrt.Validate([]byte(wideObject(500, "")), onlyStrings); !errors.As(err, &invalid) {
		t.Fatalf("got %v", err)
	}
	if len(invalid.Violations) != 100 || !invalid.Truncated {
		t.Errorf("got %d violations, truncated %v", len(invalid.Violations), invalid.Truncated)
	}
	if err := jsonrt.Validate([]byte(`["fine"]`), onlyStrings); err != nil {
		t.Errorf("the next document got %v", err)
	}
}

func TestOnceBoundsTheWorkOfOverlappingUnions(t *testing.T) {
	calls := 0
	var node, branch jsonrt.Check
	branch = func(d *jsonrt.Doc, v *jsonrt.Value) bool {
		calls++
		return d.Type(v, jsonrt.KindArray, "") && (v.Len() == 0 || node(d, v.Value()))
	}
	union := func(d *jsonrt.Doc, v *jsonrt.Value) bool { return d.AnyOf(v, "", branch, branch) }
	node = func(d *jsonrt.Doc, v *jsonrt.Value) bool { return d.Once(v, union) }
	callsAt := func(depth int) int {
		calls = 0
		if err := jsonrt.Validate([]byte(strings.Repeat("[", depth)+"1"+strings.Repeat("]", depth)), node); err == nil {
			t.Errorf("depth %d is accepted", depth)
		}
		return calls
	}
	if shallow, deep := callsAt(90), callsAt(900); deep > 10*shallow {
		t.Errorf("ten times the depth takes %d calls against %d", deep, shallow)
	}
}

func TestPatternWithoutAVerdictIsAnError(t *testing.T) {
	bound := errors.New("too much backtracking")
	pattern := &jsonrt.Pattern{Source: "p", Match: func(string) (bool, error) { return false, bound }}
	err := jsonrt.Validate([]byte(`"text"`), func(d *jsonrt.Doc, v *jsonrt.Value) bool {
		return d.Not(v, func(d *jsonrt.Doc, v *jsonrt.Value) bool { return d.Pattern(v, pattern, "") }, "")
	})
	if !errors.Is(err, bound) {
		t.Errorf("got %v", err)
	}
}

func TestAReportStaysInProportionToItsInput(t *testing.T) {
	text := `{"` + strings.Repeat("n", 1<<20) + `":[` + strings.Repeat("0,", 200) + `0]}`
	err := jsonrt.Validate([]byte(text), func(d *jsonrt.Doc, v *jsonrt.Value) bool {
		items := v.FirstMember().Value()
		for item := items.FirstItem(); item != items.Next(); item = item.Next() {
			if !d.Type(item, jsonrt.KindString, "#") {
				return false
			}
		}
		return true
	})
	invalid, ok := errors.AsType[*jsonrt.ValidationError](err)
	if !ok || !invalid.Truncated {
		t.Fatalf("got %v", err)
	}
	size := 0
	for _, violation := range invalid.Violations {
		size += len(violation.Pointer)
	}
	if size == 0 || size > 2*len(text) {
		t.Errorf("the pointers take %d bytes for an input of %d", size, len(text))
	}
}

func uniqueAtEveryDepth(d *jsonrt.Doc, v *jsonrt.Value) bool {
	for item := v.FirstItem(); item != v.Next(); item = item.Next() {
		if !uniqueAtEveryDepth(d, item) {
			return false
		}
	}
	return d.UniqueItems(v, "#")
}

func TestUniqueItemsBesideALargeItem(t *testing.T) {
	large := `{"a":[` + strings.Repeat("0,", 50) + `0]}`
	for items, unique := range map[string]bool{large: true, large + "," + large: false, large + ",1.0": false} {
		if err := jsonrt.Validate([]byte("[1,2,3,4,5,6,7,8,"+items+"]"), uniqueAtEveryDepth); (err == nil) != unique {
			t.Errorf("%s: got %v", items, err)
		}
	}
}

// The rate should not fall with the depth.
func BenchmarkNestedUniqueItems(b *testing.B) {
	for _, depth := range []int{1, 990} {
		core := `{"a":[` + strings.Repeat("0,", 50_000) + `0]}`
		text := []byte(strings.Repeat("[1,2,3,4,5,6,7,8,", depth) + core + strings.Repeat("]", depth))
		b.Run(fmt.Sprint("depth=", depth), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if err := jsonrt.Validate(text, uniqueAtEveryDepth); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
