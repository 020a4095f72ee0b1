// Package nfa matches patterns whose deterministic automaton would be too large.
// It follows all paths at once, so its time is linear in the string.
package nfa

import (
	"errors"
	"sync"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
)

var errUnsupported = errors.New("the pattern has a backreference or too long a repeat for an automaton")

// Matcher is a compiled pattern. It is safe for concurrent use.
type Matcher struct {
	program  syntax.Program
	entry    int
	anchored bool
	looks    []look // inner ones first
	lookOf   map[*syntax.Node]int
	runs     sync.Pool
}

// look is a lookaround. One pass finds everywhere that it holds: a lookahead is
// read from the end of the string, and a lookbehind from the start.
type look struct {
	entry    int
	backward bool
}

// Lazy returns a function that searches a string for the pattern, which it
// compiles on first use.
func Lazy(source string) func(string) (bool, error) {
	compile := sync.OnceValues(func() (*Matcher, error) {
		re, err := syntax.Parse(source)
		if err != nil {
			return nil, err
		}
		return Compile(re)
	})
	return func(s string) (bool, error) {
		m, err := compile()
		return err == nil && m.Match(s), err
	}
}

// Compile fails if the pattern needs backtracking.
func Compile(re *syntax.Regexp) (*Matcher, error) {
	m := &Matcher{anchored: re.Root.Anchored(), lookOf: map[*syntax.Node]int{}}
	m.addLooks(re.Root)
	var ok bool
	if m.entry, ok = m.program.Add(re.Root, false); !ok {
		return nil, errUnsupported
	}
	m.runs.New = func() any { return &run{Matcher: m, visited: make([]uint64, len(m.program.Insts))} }
	return m, nil
}

func (m *Matcher) addLooks(n *syntax.Node) {
	for _, sub := range n.Subs {
		m.addLooks(sub)
	}
	if n.Op == syntax.Look {
		// A failure here makes the last Add fail too.
		entry, _ := m.program.Add(n.Subs[0], !n.Behind)
		m.lookOf[n] = len(m.looks)
		m.looks = append(m.looks, look{entry, !n.Behind})
	}
}

// Match reports whether the pattern matches anywhere in s.
func (m *Matcher) Match(s string) bool {
	r := m.runs.Get().(*run)
	matched := r.search(s)
	if cap(r.holds) <= maxPooledWords {
		m.runs.Put(r)
	}
	return matched
}
