// Package quirk writes JSON in the ways in which common libraries differ from
// JSON.stringify. Trying them in turn tells what text an implementation signed.
package quirk

import (
	"bytes"
	"iter"
	"slices"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Set is any number of quirks. The empty set writes as JSON.stringify does.
type Set uint32

const (
	SortsPayload Set = 1 << iota // at every depth, but not the five signed members
	SortsAll
	SortsContent // only inside the payload's members
	SortsPayloadTop
	LeavesIndexes // treats array-index names like any other
	EscapesHTML
	EscapesSeparators
	EscapesNonASCII
	EscapesSlash
	ReplacesSurrogates
	WritesPointZero
	PadsExponent
	KeepsNumbers
	AddsSpaces
	DropsPayloadNulls
	DropsAllNulls
	DropsContentNull // only a null input, output or data
	DropsNullRecipient
	end
)

// rivals are groups of quirks of which a writer has at most one.
var rivals = []Set{
	SortsPayload | SortsAll | SortsContent | SortsPayloadTop,
	WritesPointZero | KeepsNumbers,
	PadsExponent | KeepsNumbers,
	DropsPayloadNulls | DropsAllNulls | DropsContentNull | DropsNullRecipient,
}

// mostAtOnce bounds the search. Python's json.dumps with sort_keys has five quirks.
const mostAtOnce = 5

// Variants yields the distinct texts that a writer with quirks makes of the five
// signed members in d, each with the fewest quirks that give it. The right text is first.
func Variants(d *jsonrt.Doc) iter.Seq2[Set, []byte] {
	return func(yield func(Set, []byte) bool) {
		right := Set(0).Write(d)
		if !yield(0, right) {
			return
		}
		var relevant []Set
		sorted := SortsPayload.Write(d) // sorting may be what moves an index
		for q := Set(1); q < end; q <<= 1 {
			if !bytes.Equal(q.Write(d), right) || q == LeavesIndexes && !bytes.Equal((q|SortsPayload).Write(d), sorted) {
				relevant = append(relevant, q)
			}
		}
		seen := map[string]bool{string(right): true}
		sets := []Set{0}
		for range mostAtOnce {
			sets = extend(sets, relevant)
			for _, set := range sets {
				text := set.Write(d)
				if !seen[string(text)] && !yield(set, text) {
					return
				}
				seen[string(text)] = true
			}
		}
	}
}

// extend returns every way to add one later quirk to one of sets.
func extend(sets, quirks []Set) (extended []Set) {
	for _, set := range sets {
		for _, q := range quirks {
			clashes := func(group Set) bool { return set.Has(group) && q.Has(group) }
			if q > set && !slices.ContainsFunc(rivals, clashes) {
				extended = append(extended, set|q)
			}
		}
	}
	return extended
}

// Has tells whether s holds any of quirks.
func (s Set) Has(quirks Set) bool { return s&quirks != 0 }
