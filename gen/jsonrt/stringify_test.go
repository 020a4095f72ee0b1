package jsonrt_test

import (
	"bytes"
	"encoding/base64"
	"math"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/gen/testkit"
)

// stringify also holds IsStringified to what AppendStringify does.
func stringify(t testing.TB, text []byte) (string, error) {
	t.Helper()
	d, err := jsonrt.Parse(text)
	if err != nil {
		return "", err
	}
	defer d.Release()
	out, err := d.AppendStringify(nil, d.Root())
	if same := err == nil && string(out) == d.Source(d.Root()); d.IsStringified(d.Root()) != same {
		t.Errorf("%q becomes %q, but IsStringified is %v", text, out, !same)
	}
	return string(out), err
}

func TestStringify(t *testing.T) {
	for text, want := range map[string]string{
		` [ 1.0 , -0 , 1e21 , 1e20 , 0.0000001 , 0.000001 ] `:    `[1,0,1e+21,100000000000000000000,1e-7,0.000001]`,
		`[9007199254740993,1e-400,0.10000000000000001]`:          `[9007199254740992,0,0.1]`,
		`{"b":1,"10":2,"a":3,"2":4,"02":5,"4294967295":6}`:       `{"2":4,"10":2,"b":1,"a":3,"02":5,"4294967295":6}`,
		`{"a":1,"\u0031":2,"4294967294":3}`:                      `{"1":2,"4294967294":3,"a":1}`,
		`"\/\u003c\u000A\u001F\u007f\u2028\uD83D\uDE00\uD83D x"`: "\"/<\\n\\u001f\x7f\u2028😀\\ud83d x\"",
		"0." + strings.Repeat("0", 20_000) + "25e20001":          "2.5",
	} {
		if got, err := stringify(t, []byte(text)); got != want {
			t.Errorf("%.60s: got %s, %v; want %s", text, got, err, want)
		}
	}
	_, err := stringify(t, []byte(`{"a":[1,1e999]}`))
	if want := "line 1, column 9: /a/1: 1e999 is beyond the range of a double"; errorText(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestStringifyAgreesWithNode(t *testing.T) {
	const script = `const lines = require("fs").readFileSync(0, "latin1").trimEnd().split("\n");
		console.log(lines.map(line => JSON.stringify(JSON.parse(Buffer.from(line, "base64").toString()))).join("\n"))`
	node := exec.Command(testkit.Tool(t, "node"), "-e", script)
	random, documents := testkit.NewRandomJSON(2), make([][]byte, 100_000)
	var input bytes.Buffer
	for i := range documents {
		documents[i] = random.Document()
		input.WriteString(base64.StdEncoding.EncodeToString(documents[i]) + "\n")
	}
	node.Stdin = &input
	output, err := node.Output()
	lines := strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")
	if err != nil || len(lines) != len(documents) {
		t.Fatalf("node gave %d lines: %v", len(lines), err)
	}
	for i, want := range lines {
		for _, text := range [][]byte{documents[i], []byte(want)} {
			if got, err := stringify(t, text); got != want {
				t.Fatalf("%q:\n got %s, %v\nwant %s", text, got, err, want)
			}
		}
	}
}

// The proof that a number is already shortest must agree with formatting it,
// above all for the spellings next to the shortest.
func TestNearlyShortestNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for range 100_000 {
		f := (1 + random.Float64()) * math.Pow(2, float64(random.IntN(72)-19))
		if random.IntN(8) == 0 {
			f = math.Float64frombits(math.Float64bits(f)>>52<<52 + random.Uint64N(12) - 6)
		}
		if random.IntN(4) == 0 {
			f = math.Ceil(f*1e6) / math.Pow10(6+random.IntN(2))
		}
		shortest := strconv.FormatFloat(f, 'f', -1, 64)
		if !strings.Contains(shortest, ".") {
			shortest += ".0"
		}
		head := shortest[:len(shortest)-1]
		digit := strconv.Itoa(random.IntN(10))
		for _, text := range []string{shortest, head + digit, shortest + digit, strconv.FormatFloat(f, 'g', 17, 64)} {
			value, _ := strconv.ParseFloat(text, 64)
			want := strconv.FormatFloat(value, 'f', -1, 64)
			if got, err := stringify(t, []byte(text)); got != want && value >= 1e-6 {
				t.Fatalf("%s: got %s, %v; want %s", text, got, err, want)
			}
			var decoded float64
			if err := jsonrt.Unmarshal(&decoded, []byte(text), jsonrt.Accept, jsonrt.DecodeFloat64); decoded != value && value < 1<<53 {
				t.Fatalf("%s decodes to %v, %v", text, decoded, err)
			}
		}
	}
}

func FuzzStringify(f *testing.F) {
	random := testkit.NewRandomJSON(4)
	for range 50 {
		f.Add(random.Document())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		once, err := stringify(t, data)
		if err != nil {
			return
		}
		if twice, err := stringify(t, []byte(once)); twice != once {
			t.Errorf("%q is not stable: it becomes %q, %v", once, twice, err)
		}
	})
}
