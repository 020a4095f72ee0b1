package jsonrt_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/gen/testkit"
)

func parse(t testing.TB, text string) *jsonrt.Doc {
	t.Helper()
	d, err := jsonrt.Parse([]byte(text))
	if err != nil {
		t.Fatalf("Parse(%.80q): %v", text, err)
	}
	t.Cleanup(d.Release)
	return d
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// wideObject has the members "k0" to "k<n-1>", then more.
func wideObject(n int, more string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, `,"k%d":%d`, i, i)
	}
	return "{" + text.String()[1:] + more + "}"
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "line 1, column 1: the input is empty",
		" \n":                     "line 2, column 1: the input is empty",
		"\ufeff{}":                "line 1, column 1: JSON cannot hold a byte-order mark",
		"\xff\xfe{\x00}\x00":      "line 1, column 1: the text looks like UTF-16, but JSON must be UTF-8",
		"{\x00}\x00":              "line 1, column 2: the text looks like UTF-16, but JSON must be UTF-8",
		"{} {}":                   "line 1, column 4: expected the end of the document, found '{'",
		"[1]\x00":                 `line 1, column 4: expected the end of the document, found '\x00'`,
		"[1,]":                    "line 1, column 4: JSON allows no comma before ']'",
		"{\"a\":1,\n}":            "line 2, column 1: JSON allows no comma before '}'",
		"[1 2]":                   "line 1, column 4: expected ',' or ']', found '2'",
		`{"é" 1}`:                 "line 1, column 6: expected ':', found '1'",
		"{a:1}":                   "line 1, column 2: expected a member name in double quotes, found 'a'",
		"[1, // one\n2]":          "line 1, column 5: JSON cannot hold comments",
		"[NaN]":                   "line 1, column 2: JSON cannot hold NaN or Infinity",
		"[tru":                    "line 1, column 2: expected a value, found 't'",
		"[1":                      "line 1, column 3: expected ',' or ']', but the input ends",
		`["abc`:                   "line 1, column 2: the input ends before this string does",
		"\"a\tb\"":                "line 1, column 3: a control character in a string must be escaped",
		"\"caf\xe9\"":             "line 1, column 5: the text is not valid UTF-8",
		"\"\xed\xa0\x80\"":        "line 1, column 2: the text is not valid UTF-8",
		`"\x"`:                    `line 1, column 2: a backslash must be followed by one of "\/bfnrt, or by u and four hex digits`,
		"01":                      "line 1, column 1: a number cannot have a leading zero",
		"1.":                      "line 1, column 3: a digit must follow the decimal point",
		"-":                       "line 1, column 2: a digit must follow the minus sign",
		"1e+":                     "line 1, column 4: an exponent needs a digit",
		"1e1000000000000000000":   "line 1, column 3: the exponent is above the limit of 18 digits",
		`{"a":1,"b":{},"a":2}`:    `line 1, column 15: the member name "a" is repeated`,
		`[{"a":1,"\u0061":2}]`:    `line 1, column 16: the member name "a" is repeated`,
		strings.Repeat("[", 1001): "line 1, column 1001: nesting is deeper than the limit of 1000",
	} {
		err := jsonrt.Validate([]byte(text), jsonrt.Accept)
		if syntax := new(*jsonrt.SyntaxError); !errors.As(err, syntax) || err.Error() != want {
			t.Errorf("%.40q: got %q, want a SyntaxError %q", text, errorText(err), want)
		}
	}
}

func TestRepeatedNamesAtEveryWidth(t *testing.T) {
	for _, width := range []int{1, 2, 31, 32, 33, 34, 100, 70_000} {
		if got := parse(t, wideObject(width, "")).Root().Len(); got != width {
			t.Errorf("Len of %d members = %d", width, got)
		}
		for _, name := range []string{"k0", `\u006b0`, fmt.Sprint("k", width-1)} {
			err := jsonrt.Validate([]byte(wideObject(width, `,"`+name+`":[1]`)), jsonrt.Accept)
			if !strings.HasSuffix(errorText(err), "is repeated") {
				t.Errorf("%s again after %d members: got %v", name, width, err)
			}
		}
	}
}

func TestKinds(t *testing.T) {
	for kind, texts := range map[jsonrt.Kind][]string{
		jsonrt.KindInteger:  {"0", "-0", "-0.0", "1.0", "1e2", "100e-2", "1.5e1", "0e-5", "1e999999999", "12345678901234567890123"},
		jsonrt.KindFraction: {"0.5", "1.10", "1e-1", "101e-2", "1.00000000000000000001", "1e-999999999"},
	} {
		for _, text := range texts {
			if got := parse(t, text).Root().Kind(); got != kind {
				t.Errorf("%s has kind %b, want %b", text, got, kind)
			}
		}
	}
}

func TestUTF8AgreesWithTheStandardLibrary(t *testing.T) {
	edges := []byte{0x7e, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0}
	for first := 0x80; first <= 0xff; first++ {
		for _, second := range edges {
			for _, third := range edges {
				for _, fourth := range edges {
					text := []byte{'"', byte(first), second, third, fourth, '"'}
					if got := jsonrt.Validate(text, jsonrt.Accept) == nil; got != utf8.Valid(text) {
						t.Fatalf("%q: accepted is %v", text, got)
					}
				}
			}
		}
	}
}

func TestSyntaxCorpus(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testkit.Corpus(t, "json-syntax"), "*.json"))
	if len(files) == 0 {
		t.Fatal("the corpus is empty")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(file)
		want := name[0] == 'y' && !strings.HasPrefix(name, "y_object_duplicated_key")
		if err := jsonrt.Validate(text, jsonrt.Accept); name[0] != 'i' && (err == nil) != want {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	random := testkit.NewRandomJSON(1)
	for range 50 {
		f.Add(random.Document())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var raw jsonrt.Raw
		err := raw.UnmarshalJSON(data)
		if cause := errorText(err); strings.Contains(cause, "is repeated") || strings.Contains(cause, "the limit of") {
			return
		}
		if want := json.Valid(data) && utf8.Valid(data); (err == nil) != want {
			t.Fatalf("got %v, but encoding/json says valid is %v", err, want)
		}
		var compact bytes.Buffer
		if err == nil && json.Compact(&compact, data) == nil {
			if diff := cmp.Diff(compact.String(), string(raw)); diff != "" {
				t.Errorf("Raw (-want +got):\n%s", diff)
			}
		}
	})
}
