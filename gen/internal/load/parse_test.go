package load

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/amfkit/amfkit/gen/testkit"
)

func parsed(name, text string) string {
	var faults Diagnostics
	if v := parse(name, []byte(text), &faults); len(faults) == 0 {
		return string(v.json())
	}
	return faults.Error()
}

func TestParse(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`{"é": 1}`)
	if err != nil {
		t.Fatal(err)
	}
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	deep := strings.Repeat("[", maxDepth+1) + strings.Repeat("]", maxDepth+1)
	for _, test := range []struct{ name, text, want string }{
		{"a.json", `{"b": 1.50, "a": [1E400, -0, null]}`, `{"b":1.50,"a":[1E400,-0,null]}`},
		{"a.json", `"\ud800 \uD83D\uDE00 \udc00\ud800\u0041 \/\\\"\n\u0001"`, `"\ud800 😀 \udc00\ud800A /\\\"\n\u0001"`},
		{"a.json", "\ufeff\r\n{}\r\n", `{}`},
		{"a.json", utf16, `{"é":1}`},
		{"a.json", utf16[2:], "a.json:1:2: this is not UTF-8 text; save the file as UTF-8"},
		{"a.json", "\n\"caf\xe9\"", "a.json:2:5: this is not UTF-8 text; save the file as UTF-8"},
		{"a.json", " \n", "a.json:1:1: the file is empty"},
		{"a.json", "{\"é\": 1,\r\n \"é\": 1, \"\\u00e9\": 2}", "a.json:2:2: the key \"é\" is already given on line 1\n" +
			"a.json:2:10: the key \"é\" is already given on line 1"},
		{"a.json", `{"a": [1`, "a.json:1:9: invalid JSON: the file ends inside a value"},
		{"a.json", `{} }`, "a.json:1:4: invalid JSON: there is more text after the value"},
		{"a.json", "{\n// no\n}", "a.json:2:1: invalid JSON: invalid character '/' at start of value; JSON has no comments, so use $comment"},
		{"a.json", deep, "a.json:1:1001: values are nested more than 1000 deep"},

		{"a.yaml", "[yes, no, on, ~, True, '1', 1_000, 2001-01-01, 1:30, 0b1, !!str 1]",
			`["yes","no","on",null,true,"1","1_000","2001-01-01","1:30","0b1","1"]`},
		{"a.yaml", "[010, +1, .5, -1., 0x1F, 0o17, 1.50, 1e400, 12345678901234567890123, 0, -0.0]",
			`[10,1,0.5,-1.0,31,15,1.50,1e400,12345678901234567890123,0,-0.0]`},
		{"a.YML", "\ufeff200: |\r\n  a\r\nnull:\r\n---\r\n", `{"200":"a\n","null":null}`},
		{"a.yaml", "a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}\ne: [*x]", `{"a":{"b":1,"c":2},"d":{"c":3,"b":1},"e":[{"b":1,"c":2}]}`},
		{"a.yaml", "a: 1\na: 2", `a.yaml:2:1: the key "a" is already given on line 1`},
		{"a.yaml", "a: &x [*x]", `a.yaml:1:8: the YAML alias "x" is inside the value that it stands for; use $ref`},
		{"a.yaml", bomb, "a.yaml:6:10: YAML aliases expand to more than 200000 values or 16 MiB; use $ref"},
		{"a.yaml", "a: .inf", "a.yaml:1:4: JSON has no number .inf; quote it if it is a string"},
		{"a.yaml", "a: !include b", `a.yaml:1:4: the YAML tag "!include" has no meaning in JSON`},
		{"a.yaml", "[a]: b", "a.yaml:1:1: a key must be a string"},
		{"a.yaml", "a: 1\n---\nb: 2", "a.yaml:3:1: a second YAML document starts here; give each one a file of its own"},
		{"a.yaml", "# nothing\n", "a.yaml:1:1: the file is empty"},
		{"a.yaml", "a: 1\nb: c: d", "a.yaml:2:5: invalid YAML: mapping values are not allowed in this context"},
		{"a.yaml", "a:\n\tb: c", "a.yaml:2:1: invalid YAML: found character that cannot start any token; YAML is indented with spaces, not tabs"},
		{"a.yaml", deep, "a.yaml:1:1001: values are nested more than 1000 deep"},
	} {
		if diff := cmp.Diff(test.want, parsed(test.name, test.text)); diff != "" {
			t.Errorf("%.60q (-want +got):\n%s", test.text, diff)
		}
	}
}

func TestLoneSurrogateIsWTF8(t *testing.T) {
	if got, want := unquote(`"a\ud800"`), "a\xed\xa0\x80"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONSyntaxCorpus(t *testing.T) {
	for _, path := range glob(t, testkit.Corpus(t, "json-syntax"), "[yn]_*.json") {
		var faults Diagnostics
		parseFile(path, &faults)
		name := filepath.Base(path)
		if valid := name[0] == 'y' && !strings.Contains(name, "duplicated_key"); valid != (len(faults) == 0) {
			t.Errorf("%s: wrong verdict (faults: %v)", name, faults)
		}
	}
}

func TestCount(t *testing.T) {
	for text, want := range map[string]int{
		"0": 0, "-0.0": 0, "2.0": 2, "1200e-2": 12, "0.3E+2": 30, "2147483646": math.MaxInt32 - 1,
		"9223372036854775807": math.MaxInt32, "1e999999999999999999999999": math.MaxInt32,
	} {
		if got := parseDecimal(text).count(); got != want {
			t.Errorf("%s gives %d, want %d", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1.0, "\ud800\n", true, null], "b": {}}`)
	f.Add("a: &x [0x1F, .5, 'b']\nc: {<<: {d: *x}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.json", "a.yaml"} {
			var faults Diagnostics
			v := parse(name, []byte(text), &faults)
			if len(faults) > 0 {
				continue
			}
			compact := string(v.json())
			if again := parsed("b.json", compact); !json.Valid([]byte(compact)) || again != compact {
				t.Errorf("%s gives %s, which reads back as %s", name, compact, again)
			}
		}
	})
}
