package pattern

import (
	"slices"
	"unicode/utf8"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
)

// shortRepeat is the longest repeat that is worth a state for each count.
const shortRepeat = 16

// plan turns a pattern into conditions that must all hold, if it can.
func plan(root *syntax.Node) ([]condition, bool) {
	if root.Any(needsOtherEngine) {
		return nil, false
	}
	terms := flatten(root)

	// One automaton for ^(?=a)(?!b)c can be as large as the product of three.
	var conditions []condition
	for len(terms) > 1 && isStart(terms[0]) && terms[1].Op == syntax.Look {
		look := terms[1]
		ahead, ok := planSequence(append(terms[:1:1], flatten(look.Subs[0])...))
		if !ok || look.Negated && len(ahead) != 1 {
			break
		}
		if look.Negated {
			ahead[0].negated = true
		}
		conditions = append(conditions, ahead...)
		terms = slices.Delete(terms, 1, 2)
	}
	rest, ok := planSequence(terms)
	return append(conditions, rest...), ok
}

func needsOtherEngine(n *syntax.Node) bool { return n.Op == syntax.Backref || n.Behind }

func planSequence(terms []*syntax.Node) ([]condition, bool) {
	inner := terms
	atStart := len(inner) > 0 && isStart(inner[0])
	if atStart {
		inner = inner[1:]
	}
	atEnd := len(inner) > 0 && isEnd(inner[len(inner)-1])
	if atEnd {
		inner = inner[:len(inner)-1]
	}
	if text, ok := literalText(inner); ok && (text != "" || atStart && atEnd) {
		return []condition{literalCondition(text, atStart, atEnd)}, true
	}

	var conditions []condition
	if atStart && atEnd && len(inner) == 1 && isLongRun(inner[0]) {
		run, count := inner[0], lengthCondition
		if !run.Any(reachesBeyondASCII) {
			count = sizeCondition
		}
		conditions = append(conditions, count(run.Min, run.Max))
		terms = []*syntax.Node{terms[0], {Op: syntax.Repeat, Subs: run.Subs, Max: syntax.Unbounded}, terms[2]}
	}
	machine, ok := determinize(&syntax.Node{Op: syntax.Concat, Subs: terms})
	if !ok {
		return nil, false
	}
	if !machine.acceptsAll() {
		conditions = append(conditions, tableCondition(machine.table()))
	}
	return conditions, true
}

// flatten lists the terms of n, without the groups that only bracket them.
func flatten(n *syntax.Node) []*syntax.Node {
	if n.Op != syntax.Concat && n.Op != syntax.Capture {
		return []*syntax.Node{n}
	}
	var terms []*syntax.Node
	for _, sub := range n.Subs {
		terms = append(terms, flatten(sub)...)
	}
	return terms
}

func isStart(n *syntax.Node) bool { return n.Op == syntax.Begin && len(n.Set) == 0 }

func isEnd(n *syntax.Node) bool { return n.Op == syntax.End && len(n.Set) == 0 }

func reachesBeyondASCII(n *syntax.Node) bool {
	return len(n.Set) > 0 && n.Set[len(n.Set)-1].Hi >= utf8.RuneSelf
}

func isLongRun(n *syntax.Node) bool {
	if n.Op != syntax.Repeat || n.Min <= shortRepeat && (n.Max <= shortRepeat || n.Max == syntax.Unbounded) {
		return false
	}
	body := flatten(n.Subs[0])
	return len(body) == 1 && body[0].Op == syntax.Char
}

// literalText returns the one string that the terms match, if there is just one.
func literalText(terms []*syntax.Node) (string, bool) {
	var text []rune
	for _, n := range terms {
		if n.Op != syntax.Char || len(n.Set) != 1 || n.Set[0].Lo != n.Set[0].Hi || !utf8.ValidRune(n.Set[0].Lo) {
			return "", false
		}
		text = append(text, n.Set[0].Lo)
	}
	return string(text), true
}
