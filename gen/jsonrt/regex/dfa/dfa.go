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
	state := Start
	for {
		if t.NextHigh == "" {
			s, state = t.skip(s, state)
		}
		if s == "" {
			return t.target(state, Zero) == Accepted
		}
		if s[0] < 0x80 {
			state, s = t.target(state, t.ASCII[s[0]]), s[1:]
		} else {
			r, size := wtf8.First(s)
			state, s = t.target(state, t.classOf(r)), s[size:]
		}
		if state < Start {
			return state == Accepted
		}
	}
}

// skip takes the ASCII characters that keep the state or step to the next one.
// Those are branches that the processor predicts, so no load waits for the one before it.
func (t *Table) skip(s string, state int) (rest string, reached int) {
	ascii, next, width := t.ASCII[:0x80], t.Next, t.Width
	row, stored := (state-Start)*width, byte(state+Zero)
	for i := range len(s) {
		c := s[i]
		if c >= 0x80 {
			return s[i:], int(stored - Zero)
		}
		if to := next[row+int(ascii[c]-Zero)]; to != stored {
			if to != stored+1 || stored == Zero-1 {
				return s[i:], int(stored - Zero)
			}
			stored, row = stored+1, row+width
		}
	}
	return "", int(stored - Zero)
}

func (t *Table) target(state int, class byte) int {
	cell := (state-Start)*t.Width + int(class-Zero)
	to := int(t.Next[cell] - Zero)
	if t.NextHigh != "" {
		to |= int(t.NextHigh[cell]-Zero) << 8
	}
	return to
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
