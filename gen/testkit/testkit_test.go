package testkit

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"testing"
	"unicode/utf8"
)

// outcome records how a helper ends a test, instead of ending it.
type outcome struct {
	testing.TB
	ended string
}

func (o *outcome) Skip(...any)           { o.ended = "skipped" }
func (o *outcome) Fatalf(string, ...any) { o.ended = "failed" }

func TestAbsentInputsSkipExceptInCI(t *testing.T) {
	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		corpus, tool := &outcome{TB: t}, &outcome{TB: t}
		Corpus(corpus, "no-such-corpus")
		Tool(tool, "no-such-program")
		if corpus.ended != want || tool.ended != want {
			t.Errorf("CI=%s: Corpus %s and Tool %s, want %s", ci, corpus.ended, tool.ended, want)
		}
	}
}

func TestRoot(t *testing.T) {
	if root := Root(t); !filepath.IsAbs(root) || !exists(filepath.Join(root, "schema", "envelope.json")) {
		t.Errorf("Root = %s, which is not the checkout", root)
	}
}

func TestDiffJSON(t *testing.T) {
	for _, c := range []struct{ want, got, diff string }{
		{`{"a":1,"b":[null,"é"]}`, ` {"b":[null,"\u00e9"],"\u0061":1.0}`, ""},
		{`[0,100,1e999999999,0.1]`, `[-0,1E+2,10e999999998,0.10000000000000000001]`, ""},
		{`{"\ud800":1,"\ud801":2}`, `{"\uD801":2,"\uD800":1}`, ""},
		{`9007199254740993`, `9007199254740992`, `at "": got 9007199254740992, want 9007199254740993`},
		{`1e999`, `2e999`, `at "": got 2e999, want 1e999`},
		{`-1.5`, `1.5`, `at "": got 1.5, want -1.5`},
		{`["\ud800"]`, `["\ufffd"]`, `at "/0": got "\ufffd", want "\ud800"`},
		{`{"a/b":{"c":true}}`, `{"a/b":{"c":false}}`, `at "/a~1b/c": got false, want true`},
		{`{"a":null}`, `{}`, `at "": the member "a" is missing`},
		{`{}`, `{"a":null}`, `at "": the member "a" is extra`},
		{`[1]`, `[1,1]`, `at "": got 2 items, want 1`},
		{`[]`, `{}`, `at "": got {}, want []`},
		{`{"a":1}`, `{"a":1,"a":1}`, `the text is malformed: the object at "" repeats a name`},
		{`1`, `1 1`, `the text is malformed: more text follows the value`},
		{`"\ud800"`, "\"\xed\xa0\x80\"", `the text is malformed: not a JSON string`},
	} {
		if diff := DiffJSON([]byte(c.want), []byte(c.got)); diff != c.diff {
			t.Errorf("DiffJSON(%s, %s) = %q, want %q", c.want, c.got, diff, c.diff)
		}
	}
}

func checkWellFormed(t *testing.T, document []byte) {
	t.Helper()
	var value any // decoding into any also refuses numbers beyond a double
	if err := json.Unmarshal(document, &value); err != nil || !utf8.Valid(document) {
		t.Fatalf("%q is not JSON in UTF-8: %v", document, err)
	}
	if _, err := parseTree(document); err != nil {
		t.Fatalf("%q: %v", document, err)
	}
}

func TestRandomJSON(t *testing.T) {
	random, twin := NewRandomJSON(1), NewRandomJSON(1)
	var all []byte
	for range 2000 {
		document := random.Document()
		checkWellFormed(t, document)
		if !bytes.Equal(document, twin.Document()) {
			t.Fatal("one seed gave two different documents")
		}
		all = append(all, document...)
	}
	for _, oddity := range []string{`\\ud83d[a-z]`, `"4294967295":`, `[0-9]E-0`, `,\r\n`, `-0\.0,`, `😀`} {
		if !regexp.MustCompile(oddity).Match(all) {
			t.Errorf("no document matches %s", oddity)
		}
	}
}

func TestMutator(t *testing.T) {
	const rounds = 3000
	donor := []byte(`{"spliced":"value"}`)
	mutator, twin, random := NewMutator(t, 1, donor), NewMutator(t, 1, donor), NewRandomJSON(2)
	changed, spliced := 0, 0
	for range rounds {
		document := random.Document()
		mutant := mutator.Mutate(document)
		checkWellFormed(t, mutant)
		if !bytes.Equal(mutant, twin.Mutate(document)) {
			t.Fatal("one seed gave two different mutants")
		}
		if DiffJSON(document, mutant) != "" {
			changed++
		}
		if bytes.Contains(mutant, []byte(`"spliced":"value"`)) {
			spliced++
		}
	}
	if changed < rounds*3/4 || spliced == 0 {
		t.Errorf("of %d mutants, %d changed and %d hold the donor's member", rounds, changed, spliced)
	}
}
