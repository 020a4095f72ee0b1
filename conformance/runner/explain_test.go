package runner

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/conformance/internal/quirk"
	"github.com/amfkit/amfkit/conformance/vectors"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func TestNoQuirksGiveTheSignedText(t *testing.T) {
	for _, v := range vectors.Sign() {
		d, err := jsonrt.Parse([]byte(v.Canonical))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(v.Canonical, string(quirk.Set(0).Write(d))); diff != "" {
			t.Errorf("%s: -want +got:\n%s", v.Name, diff)
		}
		d.Release()
	}
}

func TestQuirksOfRealLibraries(t *testing.T) {
	const (
		draft = `{"id":"é<","payload":{"b":0.0000001,"1":"\ud83d","-":null}}`
		right = `{"id":"é<","payload":{"1":"\ud83d","b":1e-7,"-":null}}`
	)
	for _, c := range []struct {
		library, text string
		want          []string
	}{
		{
			"Python's json.dumps",
			`{"id": "\u00e9<", "payload": {"b": 1e-07, "1": "\ud83d", "-": null}}`,
			[]string{hintOrder, hintEscaping, hintNumbers, hintSpace},
		},
		{
			"Go's encoding/json, through a map",
			`{"id":"é\u003c","payload":{"-":null,"1":"` + "\ufffd" + `","b":1e-7}}`,
			[]string{hintOrder, hintHTML, hintSurrogates},
		},
		{
			"JavaScript with sorted keys, where indexes still come first",
			`{"id":"é\u003c","payload":{"1":"\ud83d","-":null,"b":1e-7}}`,
			[]string{hintOrder, hintHTML},
		},
	} {
		if diff := cmp.Diff(c.want, textFailure("", []byte(draft), []byte(right), []byte(c.text)).Hints); diff != "" {
			t.Errorf("%s: -want +got:\n%s", c.library, diff)
		}
	}
}

var differences = []struct {
	want, got string
	hints     []string
}{
	{`{"b":1,"a":2}`, `{"a":2,"b":1}`, []string{hintOrder}},
	{`{"a":"x<"}`, `{"a":"x\u003C"}`, []string{hintHTML}},
	{`{"a":"\u001f"}`, `{"a":"\u001F"}`, []string{hintEscaping}},
	{`{"a":"\ud83d"}`, `{"a":"?"}`, []string{hintSurrogates}},
	{`{"a":1}`, `{"a":1.00}`, []string{hintNumbers}},
	{`{"a":1e+21}`, `{"a":1E21}`, []string{hintNumbers}},
	{`{"a":1}`, "{\n\"a\":1}", []string{hintSpace}},
	{`{"a":1,"b":null}`, `{"a":1}`, []string{hintNull}},
	{`{"a":1,"b":null,"c":2}`, `{"a":1,"c":2}`, []string{hintNull}},
	{`{"a":"x"}`, `{"a":"y"}`, nil},
	{`{"a":true}`, `{"a":false}`, nil},
	{`{"a":1}`, ``, nil},
}

func TestHintsAtTheFirstDifference(t *testing.T) {
	for _, c := range differences {
		if diff := cmp.Diff(c.hints, hintsAt([]byte(c.want), []byte(c.got))); diff != "" {
			t.Errorf("%s against %s: -want +got:\n%s", c.want, c.got, diff)
		}
	}
}

// An adapter may give any bytes as its signed text.
func FuzzTextFailure(f *testing.F) {
	for _, c := range differences {
		f.Add([]byte(c.want), []byte(c.got))
	}
	f.Fuzz(func(t *testing.T, want, got []byte) {
		for _, r := range textFailure("", nil, want, got).String() {
			if r != '\n' && printable(string(r)) != string(r) {
				t.Fatalf("the report holds %U", r)
			}
		}
	})
}
