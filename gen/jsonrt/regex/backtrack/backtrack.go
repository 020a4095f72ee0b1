// Package backtrack matches the patterns that no automaton can: those with a
// backreference, or a repeat too long to write out.
package backtrack

import (
	"errors"
	"sync"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/internal/wtf8"
	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
)

// The bound counts steps, not time, so a string fares the same on any machine.
const (
	baseSteps    = 1_000_000
	stepsPerByte = 100
	maxDepth     = 100_000
)

// ErrTooCostly means that a search was given up, with no verdict.
var ErrTooCostly = errors.New("matching the pattern takes too many steps")

// Lazy returns a function that searches a string for the pattern, which it
// parses on first use.
func Lazy(source string) func(string) (bool, error) {
	parse := sync.OnceValues(func() (*syntax.Regexp, error) { return syntax.Parse(source) })
	return func(s string) (bool, error) {
		re, err := parse()
		if err != nil {
			return false, err
		}
		return Match(re, s)
	}
}

// Match reports whether re matches anywhere in s, or returns [ErrTooCostly].
func Match(re *syntax.Regexp, s string) (bool, error) {
	m := matcher{subject: s, steps: baseSteps + stepsPerByte*int64(len(s)), captures: make([]span, re.Groups)}
	anchored := re.Root.Anchored()
	for at := 0; ; _, at = wtf8.Step(s, at, false) {
		matched := m.match(re.Root, at, false, succeed)
		if m.steps < 0 {
			return false, ErrTooCostly
		}
		if matched || anchored || at == len(s) {
			return matched, nil
		}
	}
}
