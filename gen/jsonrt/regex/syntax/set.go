package syntax

import (
	"cmp"
	"encoding/binary"
	"slices"
	"unicode"
)

// Range is the code points from Lo to Hi, both included.
type Range struct{ Lo, Hi rune }

// Set is a set of code points, as sorted ranges that do not touch.
type Set []Range

var (
	anything = Set{{0, unicode.MaxRune}}
	digits   = Set{{'0', '9'}}
	words    = Set{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}
	lineEnds = Set{{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}}
	spaces   = Set{
		{'\t', '\r'}, {' ', ' '}, {0xA0, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200A},
		{0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF},
	}
)

// lastCased is the highest code point that has another case.
const lastCased = 0x1E943

// Contains reports whether r is in s.
func (s Set) Contains(r rune) bool {
	lo, hi := 0, len(s)
	for lo < hi {
		switch mid := (lo + hi) / 2; {
		case r < s[mid].Lo:
			hi = mid
		case r > s[mid].Hi:
			lo = mid + 1
		default:
			return true
		}
	}
	return false
}

// newSet sorts and merges ranges in place.
func newSet(ranges []Range) Set {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.Lo, b.Lo) })
	set := ranges[:0]
	for _, r := range ranges {
		if last := len(set) - 1; last >= 0 && r.Lo <= set[last].Hi+1 {
			set[last].Hi = max(set[last].Hi, r.Hi)
		} else {
			set = append(set, r)
		}
	}
	return set
}

func (s Set) complement() Set {
	var gaps Set
	var next rune
	for _, r := range s {
		if r.Lo > next {
			gaps = append(gaps, Range{next, r.Lo - 1})
		}
		next = r.Hi + 1
	}
	if next <= unicode.MaxRune {
		gaps = append(gaps, Range{next, unicode.MaxRune})
	}
	return gaps
}

func (s Set) withOtherCases() Set {
	ranges := slices.Clone(s)
	for _, span := range s {
		for r := span.Lo; r <= min(span.Hi, lastCased); r++ {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				ranges = append(ranges, Range{other, other})
			}
		}
	}
	return newSet(ranges)
}

// unpackSet reads a table of properties.go: for each range, the gap before it
// and its length, as varints.
func unpackSet(table string) Set {
	var set Set
	var next rune
	for data := []byte(table); len(data) > 0; {
		gap, n := binary.Uvarint(data)
		length, m := binary.Uvarint(data[n:])
		data = data[n+m:]
		lo := next + rune(gap)
		next = lo + rune(length)
		set = append(set, Range{lo, next - 1})
	}
	return set
}
