package backtrack

import (
	"slices"
	"unicode"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/internal/wtf8"
	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
)

// span is a capture. One that is unset matches as one that is empty does.
type span struct{ from, to int }

// continuation matches the rest of the pattern, as in ECMA-262's own algorithm.
type continuation func(at int) bool

func succeed(int) bool { return true }

// matcher's methods leave the captures as they were whenever they fail.
type matcher struct {
	subject  string
	captures []span
	steps    int64 // left; once negative, results mean nothing
	depth    int
}

func (m *matcher) match(n *syntax.Node, at int, backward bool, then continuation) bool {
	if m.steps--; m.steps < 0 || m.depth == maxDepth {
		m.steps = -1
		return false
	}
	m.depth++
	matched := m.dispatch(n, at, backward, then)
	m.depth--
	return matched
}

func (m *matcher) dispatch(n *syntax.Node, at int, backward bool, then continuation) bool {
	switch n.Op {
	case syntax.Char:
		r, next := wtf8.Step(m.subject, at, backward)
		return n.Set.Contains(r) && then(next)
	case syntax.Concat:
		return m.sequence(n.Subs, at, backward, then)
	case syntax.Alternate:
		for _, sub := range n.Subs {
			if m.match(sub, at, backward, then) {
				return true
			}
		}
		return false
	case syntax.Repeat:
		if n.Subs[0].Op == syntax.Char {
			return m.repeatChar(n, at, backward, then)
		}
		return m.repeat(n, 0, at, backward, then)
	case syntax.Capture:
		return m.capture(n, at, backward, then)
	case syntax.Backref:
		return m.backreference(n, at, backward, then)
	case syntax.Look:
		saved := m.save()
		return m.match(n.Subs[0], at, n.Behind, succeed) != n.Negated && then(at) || m.restore(saved)
	default:
		return n.Holds(wtf8.Around(m.subject, at)) && then(at)
	}
}

func (m *matcher) save() []span {
	m.steps -= int64(len(m.captures) / 4)
	return slices.Clone(m.captures)
}

// restore returns false, for the failure that it follows.
func (m *matcher) restore(saved []span) bool {
	copy(m.captures, saved)
	return false
}

func (m *matcher) sequence(nodes []*syntax.Node, at int, backward bool, then continuation) bool {
	if len(nodes) == 0 {
		return then(at)
	}
	first, rest := nodes[0], nodes[1:]
	if backward {
		first, rest = nodes[len(nodes)-1], nodes[:len(nodes)-1]
	}
	return m.match(first, at, backward, func(at int) bool { return m.sequence(rest, at, backward, then) })
}

func (m *matcher) capture(n *syntax.Node, at int, backward bool, then continuation) bool {
	return m.match(n.Subs[0], at, backward, func(end int) bool {
		capture := &m.captures[n.Groups[0]]
		before := *capture
		*capture = span{min(at, end), max(at, end)}
		if then(end) {
			return true
		}
		*capture = before
		return false
	})
}

func (m *matcher) repeat(n *syntax.Node, count, at int, backward bool, then continuation) bool {
	enough := count >= n.Min
	if enough && n.Lazy && then(at) {
		return true
	}
	if count < n.Max {
		saved := m.save()
		for _, group := range n.Groups {
			m.captures[group] = span{}
		}
		again := func(end int) bool {
			return (end != at || !enough) && m.repeat(n, count+1, end, backward, then)
		}
		if m.match(n.Subs[0], at, backward, again) || m.restore(saved) {
			return true
		}
	}
	return enough && !n.Lazy && then(at)
}

// repeatChar repeats one character without recursion, so that a long run is not deep.
func (m *matcher) repeatChar(n *syntax.Node, at int, backward bool, then continuation) bool {
	count := 0
	for ; m.steps >= 0; count++ {
		if n.Lazy && count >= n.Min && then(at) {
			return true
		}
		r, next := wtf8.Step(m.subject, at, backward)
		if count == n.Max || !n.Subs[0].Set.Contains(r) {
			break
		}
		at = next
		m.steps--
	}
	for ; !n.Lazy && count >= n.Min && m.steps >= 0; count-- {
		if then(at) {
			return true
		}
		_, at = wtf8.Step(m.subject, at, !backward)
	}
	return false
}

func (m *matcher) backreference(n *syntax.Node, at int, backward bool, then continuation) bool {
	var text string
	for _, group := range n.Groups {
		if capture := m.captures[group]; capture.to > capture.from {
			text = m.subject[capture.from:capture.to]
		}
	}
	m.steps -= int64(len(n.Groups))
	from, to := 0, len(text)
	if backward {
		from, to = to, from
	}
	for from != to {
		m.steps--
		var want, got rune
		want, from = wtf8.Step(text, from, backward)
		got, at = wtf8.Step(m.subject, at, backward)
		if got != want && (!n.IgnoreCase || !sameLetter(want, got)) {
			return false
		}
	}
	return then(at)
}

func sameLetter(a, b rune) bool {
	other := unicode.SimpleFold(a)
	for other != a && other != b {
		other = unicode.SimpleFold(other)
	}
	return other == b
}
