// Package syntax parses ECMA-262 regular expressions.
//
// A pattern means what it means under the u flag. Spellings that only Annex B
// allows, such as \_ or a bare {, are accepted with the meaning they have there.
package syntax

import (
	"math"
	"slices"
)

// Op is the kind of a [Node].
type Op uint8

// The kinds of node, with the fields that each uses.
const (
	Char      Op = iota // one code point of Set
	Concat              // Subs in order
	Alternate           // one of Subs
	Repeat              // Subs[0], Min to Max times; Lazy; Groups are those inside
	Capture             // Subs[0], recorded as group Groups[0]
	Backref             // the text of whichever of Groups has matched; IgnoreCase
	Begin               // at the start, or after a code point of Set
	End                 // at the end, or before a code point of Set
	Boundary            // between Set and the rest; Negated
	Look                // Subs[0] matches here; Behind, Negated
)

// Unbounded is the Max of a repeat without an upper limit.
const Unbounded = math.MaxInt32

// Node is a part of a parsed pattern.
type Node struct {
	Op       Op
	Subs     []*Node
	Set      Set
	Min, Max int
	Groups   []int // numbered from 0

	Lazy, IgnoreCase, Negated, Behind bool
}

// Holds reports whether a Begin, End or Boundary node holds between two code
// points. A negative code point stands for the edge of the string.
func (n *Node) Holds(before, after rune) bool {
	switch n.Op {
	case Begin:
		return before < 0 || n.Set.Contains(before)
	case End:
		return after < 0 || n.Set.Contains(after)
	default:
		return (n.Set.Contains(before) != n.Set.Contains(after)) != n.Negated
	}
}

// Any reports whether test is true of n or of a node below it.
func (n *Node) Any(test func(*Node) bool) bool {
	return test(n) || slices.ContainsFunc(n.Subs, func(sub *Node) bool { return sub.Any(test) })
}

// Anchored reports whether it is plain that n matches only at the start of a string.
func (n *Node) Anchored() bool {
	switch n.Op {
	case Begin:
		return len(n.Set) == 0
	case Concat, Capture:
		return len(n.Subs) > 0 && n.Subs[0].Anchored()
	case Alternate:
		return !slices.ContainsFunc(n.Subs, func(sub *Node) bool { return !sub.Anchored() })
	default:
		return false
	}
}
