package pattern

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/backtrack"
	"github.com/amfkit/amfkit/gen/jsonrt/regex/nfa"
	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
	"github.com/amfkit/amfkit/gen/testkit"
)

var seed = flag.Uint64("seed", 1, "seed of the comparisons with Node")

type nodeCase struct {
	Source, Flags string
	Subjects      [][]rune
}

func TestRandomPatternsAgreeWithNode(t *testing.T) {
	rng := rand.New(rand.NewPCG(*seed, 1))
	cases := make([]nodeCase, 2000)
	for i := range cases {
		cases[i] = nodeCase{
			Source:   pick(rng, "", "^") + randomPattern(rng, 3) + pick(rng, "", "$"),
			Flags:    pick(rng, "u", "u", "u", "iu", "mu", "su"),
			Subjects: randomSubjects(rng, []rune{'a', 'a', 'a', 'b', 'b', 'A', '1', ' ', '\n', 'é', 'É', 'ſ', '😀', 0xD83D, 0x2028}),
		}
	}
	compareWithNode(t, cases, false)
}

// Random fragments reach the corners of the grammar, where Annex B applies.
func TestAnnexBAgreesWithNode(t *testing.T) {
	rng := rand.New(rand.NewPCG(*seed, 2))
	fragments := strings.Fields(`a b c k 1 2 0 8 _ , - - ^ $ . | * + ? { } {1} {1,2} {2,1} [ [ [^ ] ] ( ( ) ) (?: (?= (?! (?<= (?<n>
		\ \ \1 \2 \0 \01 \141 \8 \b \B \c \cA \d \w \W \k \k<n> \x \x61 \u006 \u0061 \- \_ \a`)
	cases := make([]nodeCase, 20000)
	for i := range cases {
		for range 1 + rng.IntN(6) {
			cases[i].Source += pick(rng, fragments...)
		}
		// Here \x{1} is a code point, as in Go, and not a repeated letter.
		cases[i].Source = strings.ReplaceAll(cases[i].Source, `\x{`, `\x61{`)
		cases[i].Subjects = randomSubjects(rng, []rune("aabckx128_,-{}]\\\x00\x01\b"))
	}
	compareWithNode(t, cases, true)
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func randomPattern(rng *rand.Rand, depth int) string {
	var b strings.Builder
	for range 1 + rng.IntN(3) {
		switch kind := rng.IntN(20); {
		case kind < 2:
			b.WriteString(pick(rng, "^", "$", `\b`, `\B`, "|", "|"))
			continue
		case kind < 4 && depth > 0:
			b.WriteString(pick(rng, "(?=", "(?!", "(?=", "(?!", "(?<=", "(?<!") + randomPattern(rng, depth-1) + ")")
			continue
		case kind < 9 && depth > 0:
			b.WriteString(pick(rng, "(", "(", "(?:") + randomPattern(rng, depth-1) + pick(rng, ")", ")", "|)", `)\1`))
		default:
			b.WriteString(pick(rng, "a", "a", "b", "b", ".", "é", "😀", `\uD83D`, `\uD83D\uDE00`, `\u{1F600}`, `\n`, `\w`, `\W`, `\s`,
				`\S`, `\d`, "[ab]", "[^a]", "[^]", "[]", `[^\W1]`, `[a-é]`, `\p{Lu}`, `\P{Ll}`, `\p{Script=Latin}`))
		}
		b.WriteString(pick(rng, "", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{2,}", "{1,3}?"))
	}
	return b.String()
}

func randomSubjects(rng *rand.Rand, letters []rune) [][]rune {
	subjects := make([][]rune, 20)
	for i := range subjects {
		subjects[i] = make([]rune, rng.IntN(7))
		for j := range subjects[i] {
			subjects[i][j] = pick(rng, letters...)
		}
	}
	return subjects
}

// compareWithNode checks every engine. If sameSyntax, what Node refuses must be refused.
func compareWithNode(t *testing.T, cases []nodeCase, sameSyntax bool) {
	t.Helper()
	counts := map[bool]int{}
	for i, verdicts := range askNode(t, cases) {
		source := cases[i].Source
		if flags := strings.TrimSuffix(cases[i].Flags, "u"); flags != "" {
			source = "(?" + flags + ")" + source
		}
		if verdicts == nil {
			if sameSyntax && Check(source) == nil {
				t.Errorf("%q is accepted, but Node refuses it", source)
			}
			continue
		}
		for engine, match := range engines(t, source) {
			for j, want := range verdicts {
				subject := encodeWTF8(cases[i].Subjects[j])
				got, err := match(subject)
				if err != nil && engine == "backtrack" {
					continue
				}
				if err != nil || got != want {
					t.Errorf("%s: %q on %q gives %v, %v; Node gives %v", engine, source, subject, got, err, want)
					break
				}
				counts[want]++
			}
		}
	}
	if counts[true] < len(cases) || counts[false] < len(cases) {
		t.Errorf("too few verdicts of a kind were compared: %v", counts)
	}
}

func askNode(t *testing.T, cases []nodeCase) (verdicts [][]bool) {
	t.Helper()
	input, err := json.Marshal(cases)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), testkit.Tool(t, "node"), "testdata/oracle.js")
	cmd.Stdin = bytes.NewReader(input)
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("running Node: %v", err)
	}
	if err := json.Unmarshal(output, &verdicts); err != nil {
		t.Fatal(err)
	}
	return verdicts
}

// engines returns each engine that can run a pattern, by name.
func engines(t *testing.T, source string) map[string]func(string) (bool, error) {
	t.Helper()
	re, err := syntax.Parse(source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	all := map[string]func(string) (bool, error){"backtrack": backtrack.Lazy(source)}
	if _, err := nfa.Compile(re); err == nil {
		all["nfa"] = nfa.Lazy(source)
	}
	if p := mustCompile(t, source); p.engine == "" {
		all["conditions"] = p.Match
	}
	return all
}

func encodeWTF8(runes []rune) string {
	var b strings.Builder
	for _, r := range runes {
		if utf16.IsSurrogate(r) {
			b.Write([]byte{0xED, 0x80 | byte(r>>6)&0x3F, 0x80 | byte(r)&0x3F})
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
