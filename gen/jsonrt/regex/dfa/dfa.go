// Package dfa runs the deterministic automata that amfgen compiles patterns to.
package dfa

import "github.com/amfkit/amfkit/gen/jsonrt/regex/internal/wtf8"

// Zero is the byte that stands for 0 in a [Table]. Counting from it, modulo 256,
// keeps most tables printable and so their source short.
const Zero = '0'

// The states with a fixed meaning. The first two end a match at once.
const (
	Rejected = iota
	Accepted
	Start
)

// Table is an automaton over classes of code points. It is made of constants,
// so it costs nothing at start-up.
type Table struct {
	// ASCII holds the class of each of the first 128 code points.
	ASCII string
	// Ranges divides the rest. Each range, in order, is three big-endian bytes
	// of its first code point, and then its class.
	Ranges string
	// Next holds a row of Width bytes for each state from Start on: the next
	// state for each class. Class 0 is the end of the string.
	Next  string
	Width int
	// NextHigh holds the high bytes of Next, if there are more than 256 states.
	NextHigh string
}

// Match reports whether the automaton accepts s.
func (t *Table) Match(s string) bool {
	ascii, next := t.ASCII[:0x80], t.Next
	state, row := Start, 0
	for i := 0; i < len(s); {
		var class byte
		if c := s[i]; c < 0x80 {
			class = ascii[c]
			i++
		} else {
			r, size := wtf8.First(s[i:])
			class = t.classOf(r)
			i += size
		}
		// While the state stays put, no load waits for the one before it.
		if to := t.target(next, row+int(class-Zero)); to != state {
			if to < Start {
				return to == Accepted
			}
			state, row = to, (to-Start)*t.Width
		}
	}
	return t.target(next, row) == Accepted
}

func (t *Table) target(next string, cell int) int {
	state := int(next[cell] - Zero)
	if cell < len(t.NextHigh) {
		state |= int(t.NextHigh[cell]-Zero) << 8
	}
	return state
}

func (t *Table) classOf(r rune) byte {
	lo, hi := 0, len(t.Ranges)/4
	for hi-lo > 1 {
		mid := (lo + hi) / 2
		first := t.Ranges[4*mid:]
		if r < rune(first[0]-Zero)<<16|rune(first[1]-Zero)<<8|rune(first[2]-Zero) {
			hi = mid
		} else {
			lo = mid
		}
	}
	return t.Ranges[4*lo+3]
}

// LengthBetween reports whether s has from least to most code points. It spares
// an automaton a state for each count of a long repeat.
func LengthBetween(s string, least, most int) bool {
	if len(s) <= most && (len(s)+3)/4 >= least {
		return true
	}
	length := 0
	for i := range len(s) {
		if s[i]&0xC0 != 0x80 {
			length++
		}
	}
	return least <= length && length <= most
}
