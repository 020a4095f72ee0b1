package pattern

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
)

// edge stands for the code point beyond either end of a string.
const edge rune = -1

// alphabet divides code points into the classes that a pattern tells apart.
type alphabet struct {
	starts   []rune // of ranges, in order; one starts where ASCII ends
	classes  []int  // of each range
	examples []rune // of each class; class 0 is the edge
}

func newAlphabet(sets []syntax.Set) alphabet {
	a := alphabet{starts: []rune{0, utf8.RuneSelf}, examples: []rune{edge}}
	for _, set := range sets {
		for _, r := range set {
			a.starts = append(a.starts, r.Lo, min(r.Hi+1, unicode.MaxRune))
		}
	}
	slices.Sort(a.starts)
	a.starts = slices.Compact(a.starts)

	classOf := map[string]int{}
	for _, start := range a.starts {
		key := membership(sets, start)
		if classOf[key] == 0 {
			classOf[key] = len(a.examples)
			a.examples = append(a.examples, start)
		}
		a.classes = append(a.classes, classOf[key])
	}
	return a
}

// membership is equal for code points that are in the same sets.
func membership(sets []syntax.Set, r rune) string {
	key := make([]byte, len(sets))
	for i, set := range sets {
		if set.Contains(r) {
			key[i] = 1
		}
	}
	return string(key)
}

// distinctSets lists the sets of the nodes under root that pass the test.
func distinctSets(root *syntax.Node, test func(*syntax.Node) bool) []syntax.Set {
	var sets []syntax.Set
	seen := map[string]bool{}
	root.Any(func(n *syntax.Node) bool {
		if len(n.Set) == 0 || !test(n) {
			return false
		}
		if key := fmt.Sprint(n.Set); !seen[key] {
			seen[key] = true
			sets = append(sets, n.Set)
		}
		return false
	})
	return sets
}
