package pattern

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
	"github.com/amfkit/amfkit/gen/testkit"
)

func TestCorpusPatternsNeedNoBacktracking(t *testing.T) {
	counts, size := map[string]int{}, 0
	for _, source := range corpusPatterns(t) {
		p := mustCompile(t, source)
		if p.engine == "backtrack" {
			t.Errorf("%q needs backtracking", source)
		}
		counts[p.engine]++
		size += len(jen.Var().Id("_").Op("=").Add(p.Code(runtimePath)).GoString())
	}
	t.Logf("%d patterns as tables or literals, %d simulated; %d bytes of source", counts[""], counts["nfa"], size)
}

func TestCorpusPatternsAgreeWithNode(t *testing.T) {
	rng := rand.New(rand.NewPCG(*seed, 3))
	var cases []nodeCase
	for _, source := range corpusPatterns(t) {
		re, err := syntax.Parse(source)
		if err != nil {
			t.Fatalf("%q: %v", source, err)
		}
		c := nodeCase{Source: source, Flags: "u"}
		for range 40 {
			subject := sample(rng, re.Root, []rune{})
			if at := rng.IntN(len(subject) + 1); rng.IntN(2) == 0 {
				subject = slices.Replace(subject, at, min(at+rng.IntN(3), len(subject)), pick(rng, []rune("a0.-/ \né")...))
			}
			c.Subjects = append(c.Subjects, subject)
		}
		cases = append(cases, c)
	}
	compareWithNode(t, cases, false)
}

// sample appends text that is likely to match n.
func sample(rng *rand.Rand, n *syntax.Node, text []rune) []rune {
	switch n.Op {
	case syntax.Char:
		if len(n.Set) > 0 {
			r := pick(rng, n.Set...)
			text = append(text, pick(rng, r.Lo, r.Hi))
		}
	case syntax.Alternate:
		text = sample(rng, pick(rng, n.Subs...), text)
	case syntax.Repeat:
		count := n.Min + rng.IntN(3)
		if n.Max < 300 && rng.IntN(4) == 0 {
			count = n.Max + rng.IntN(2)
		} else {
			count = min(count, n.Max)
		}
		for range count {
			text = sample(rng, n.Subs[0], text)
		}
	case syntax.Concat, syntax.Capture:
		for _, sub := range n.Subs {
			text = sample(rng, sub, text)
		}
	default:
	}
	return text
}

func corpusPatterns(t testing.TB) []string {
	t.Helper()
	found := map[string]bool{}
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".json" {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var schema any
		if err := json.Unmarshal(data, &schema); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		collectPatterns(schema, found)
		return nil
	}
	for _, name := range []string{"json-schema-test-suite", "schemastore/schemas", "benchmark"} {
		if err := filepath.WalkDir(testkit.Corpus(t, name), visit); err != nil {
			t.Fatal(err)
		}
	}
	if len(found) == 0 {
		t.Fatal("the corpora have no patterns")
	}
	return slices.Sorted(maps.Keys(found))
}

func collectPatterns(value any, found map[string]bool) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			collectPatterns(item, found)
		}
	case map[string]any:
		if source, ok := value["pattern"].(string); ok {
			found[source] = true
		}
		properties, _ := value["patternProperties"].(map[string]any)
		for source := range properties {
			found[source] = true
		}
		for _, member := range value {
			collectPatterns(member, found)
		}
	}
}

func BenchmarkCompileCorpus(b *testing.B) {
	sources := corpusPatterns(b)
	for b.Loop() {
		for _, source := range sources {
			mustCompile(b, source)
		}
	}
}
