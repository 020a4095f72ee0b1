// Package wtf8 decodes UTF-8 that may hold lone surrogates, as JSON strings can.
package wtf8

import "unicode/utf8"

// None stands for the code point beyond either end of a string.
const None rune = -1

// First returns the first code point of s and its size, or None and 0.
func First(s string) (r rune, size int) {
	switch {
	case s == "":
		return None, 0
	case startsWithSurrogate(s):
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}

// Last returns the last code point of s and its size, or None and 0.
func Last(s string) (r rune, size int) {
	switch {
	case s == "":
		return None, 0
	case len(s) >= 3 && startsWithSurrogate(s[len(s)-3:]):
		return First(s[len(s)-3:])
	}
	return utf8.DecodeLastRuneInString(s)
}

// Step returns the code point after offset at, or before it if backward, and
// the offset on its other side.
func Step(s string, at int, backward bool) (r rune, next int) {
	if backward {
		r, size := Last(s[:at])
		return r, at - size
	}
	r, size := First(s[at:])
	return r, at + size
}

// Around returns the code points on each side of offset at.
func Around(s string, at int) (before, after rune) {
	before, _ = Last(s[:at])
	after, _ = First(s[at:])
	return before, after
}

func startsWithSurrogate(s string) bool {
	return len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80
}
