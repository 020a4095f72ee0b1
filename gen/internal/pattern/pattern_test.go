package pattern

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/backtrack"
)

const runtimePath = "github.com/amfkit/amfkit/gen/jsonrt"

var examples = []struct {
	source, engine string
	yes, no        []string
}{
	{``, "", []string{"", "a"}, nil},
	{`[]`, "", nil, []string{"", "a"}},
	{`^$`, "", []string{""}, []string{"\n"}},
	{`^x-`, "", []string{"x-a"}, []string{"ax-"}},
	{`\.json$`, "", []string{"a.json"}, []string{"a.json\n"}},
	{"\"`\\*/\n//go:generate", "", []string{"a\"`*/\n//go:generate b"}, []string{"*/"}},
	{`^(?!ab$)(?=.*b)\w+$`, "", []string{"abb", "b"}, []string{"ab", "a", "b-"}},
	{`^(?!.{20,}$)a`, "", []string{"a"}, []string{strings.Repeat("a", 20)}},
	{`^(?:(?!\.\.).)*$`, "", []string{"a.b.c"}, []string{"a..c"}},
	{`^.{20,2147483648}$`, "", []string{strings.Repeat("😀", 20)}, []string{strings.Repeat("😀", 19)}},
	{`^[aé]{1,20}$`, "", []string{strings.Repeat("é", 20)}, []string{"", strings.Repeat("a", 21)}},
	{`^\d{20}$`, "", []string{strings.Repeat("1", 20)}, []string{strings.Repeat("1", 19), strings.Repeat("1", 21), strings.Repeat("é", 10)}},
	{`^x\d{600}$`, "", []string{"x" + strings.Repeat("1", 600)}, []string{"x" + strings.Repeat("1", 344)}},
	{`^\uD83D$`, "", []string{"\xed\xa0\xbd"}, []string{"😀", "\uFFFD"}},
	{`^\p{Script=Greek}\p{scx=Hira}\p{Emoji}\P{Letter}$`, "", []string{"πー😀1"}, []string{"pー😀1"}},
	{`^\p{L}\_\-\@{]$`, "", []string{"é_-@{]"}, []string{"p{L}_-@{]"}},
	{`(?i)^k(?-i:b)$`, "", []string{"Kb", "\u212Ab"}, []string{"kB"}},
	{`(?m)\Aa\z|\Ab\Z`, "", []string{"a", "b"}, []string{"Aaz", "a\n", "\nb"}},
	{`^\pL\PL[\pN]\p{Han}\x{1F600}$`, "", []string{"é-٣字😀"}, []string{"éé٣字😀", "é-٣a😀"}},
	{`^[[:alpha:][:digit:]_][^[:space:]][[:punct:]]$`, "", []string{"a1~", "_a`", "1a!"}, []string{":a!", "a\v!", "aaa"}},
	{`^[[:alpha:][b]$`, "", []string{":b"}, []string{"z"}},
	{`^(?i)(?P<n>a)$`, "", []string{"A"}, []string{"bA"}},
	{`^(a+)+$`, "", []string{"aaa"}, []string{strings.Repeat("a", 5000) + "b"}},
	{`(?<!\.)js$`, "nfa", []string{"js", "mjs"}, []string{"a.js"}},
	{`a[ab]{20}$`, "nfa", []string{"ba" + strings.Repeat("b", 20)}, []string{strings.Repeat("b", 30)}},
	{`^(["'])(?:(?!\1).)*\1$`, "backtrack", []string{`"it's"`}, []string{`"a'`, `"a"b"`}},
	{`^(?:(?<n>a)|(?<n>b))\k<n>$`, "backtrack", []string{"aa", "bb"}, []string{"ab", "b"}},
	{`^(?:ab){2,1000000}$`, "backtrack", []string{"abab"}, []string{"ab"}},
	{`^(.)\1.*$`, "backtrack", []string{strings.Repeat("a", 200_000)}, []string{"ab"}},
}

func mustCompile(t testing.TB, source string) *Pattern {
	t.Helper()
	p, err := Compile(source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return p
}

func TestExamples(t *testing.T) {
	for _, example := range examples {
		p := mustCompile(t, example.source)
		if p.engine != example.engine {
			t.Errorf("%q runs on engine %q, want %q", example.source, p.engine, example.engine)
		}
		for want, subjects := range map[bool][]string{true: example.yes, false: example.no} {
			for _, s := range subjects {
				if got, err := p.Match(s); got != want || err != nil {
					t.Errorf("%q on %.40q gives %v, %v; want %v", example.source, s, got, err, want)
				}
				if p.engine == "" && testing.AllocsPerRun(1, func() { _, _ = p.Match(s) }) > 0 {
					t.Errorf("%q on %.40q allocates", example.source, s)
				}
			}
		}
	}
}

func TestBacktrackingGivesUpWithoutAVerdict(t *testing.T) {
	for source, subject := range map[string]string{
		`^(a+)+\1$`:            strings.Repeat("a", 60) + "b",
		`^(?!(a+)+\1$)`:        strings.Repeat("a", 60) + "b",
		`^(?:(a)\1)*$`:         strings.Repeat("a", 1_000_000),
		`(?:(?:){99999}){999}`: "",
	} {
		if got, err := mustCompile(t, source).Match(subject); got || !errors.Is(err, backtrack.ErrTooCostly) {
			t.Errorf("%q gives %v, %v", source, got, err)
		}
	}
}

func TestCheckNamesCauseAndPlace(t *testing.T) {
	for source, want := range map[string]string{
		`é(a`:                      "the ( is never closed, at character 2",
		`a)`:                       "the ) closes no group, at character 2",
		`[a`:                       "the [ is never closed, at character 1",
		`*.js`:                     "there is nothing to repeat, at character 1",
		`a++`:                      "there is nothing to repeat, at character 3",
		`a{2,1}`:                   "the repeat's minimum is above its maximum, at character 2",
		`[z-a]`:                    "the range from 'z' to 'a' runs backwards, at character 2",
		`a\`:                       "the pattern ends in a lone backslash, at character 2",
		`\p{Alnum}`:                `ECMA-262 has no Unicode property "Alnum", at character 1`,
		`(?>a)`:                    "ECMA-262 has no such kind of group, at character 1",
		`(?<a>.)(?<a>.)`:           `two groups are named "a", at character 8`,
		`(?<a>.)\k<b>`:             `no group is named "b", at character 8`,
		`(?<1>.)`:                  "the group name is not an identifier followed by >, at character 4",
		strings.Repeat("(", 1<<20): "groups are nested more than 250 deep, at character 251",
		strings.Repeat("()", 1001): "there are more than 1000 capturing groups, at character 2001",
	} {
		if err := Check(source); err == nil || err.Error() != want {
			t.Errorf("%.20q gives %v, want %s", source, err, want)
		}
	}
}

func FuzzEnginesAgree(f *testing.F) {
	for _, example := range examples {
		f.Add(example.source, "ab.é")
	}
	f.Fuzz(func(t *testing.T, source, subject string) {
		if Check(source) != nil || !utf8.ValidString(subject) {
			return
		}
		verdicts := map[bool]string{}
		for engine, match := range engines(t, source) {
			if got, err := match(subject); err == nil {
				verdicts[got] = engine
			}
		}
		if len(verdicts) > 1 {
			t.Errorf("%q on %q: %v", source, subject, verdicts)
		}
	})
}

func BenchmarkMatch(b *testing.B) {
	for _, c := range []struct{ name, source, subject string }{
		{"name", `^[a-zA-Z_][a-zA-Z0-9_-]*$`, "build-and-test_linux"},
		{"timestamp", `^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$`, "2026-03-01T12:30:45.120Z"},
		{"digest", `^[0-9a-f]{64}$`, strings.Repeat("0123456789abcdef", 4)},
		{"line", `^.*\S.*$`, strings.Repeat("some words ", 20)},
	} {
		p, re := mustCompile(b, c.source), regexp.MustCompile(c.source)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if ok, _ := p.Match(c.subject); !ok {
					b.Fatal("no match")
				}
			}
		})
		b.Run(c.name+"/regexp", func(b *testing.B) {
			for b.Loop() {
				re.MatchString(c.subject)
			}
		})
	}
}
