package runner

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Diff is two texts that should have been equal.
type Diff struct {
	// Of is what they are: "signed text", "signature" or "envelope".
	Of string `json:"of"`
	// Offset is the number of bytes before the first that differs.
	Offset int    `json:"offset"`
	Want   string `json:"want"`
	Got    string `json:"got"`
}

func newDiff(of string, want, got []byte) *Diff {
	return &Diff{Of: of, Offset: firstDifference(want, got), Want: string(want), Got: string(got)}
}

func firstDifference(a, b []byte) (offset int) {
	for offset < min(len(a), len(b)) && a[offset] == b[offset] {
		offset++
	}
	return offset
}

// String shows both texts around the first difference.
func (d *Diff) String() string {
	const margin = 36 // bytes on either side
	at := runeStart(d.Want, d.Offset)
	from := runeStart(d.Want, max(0, at-margin))
	before := printable(d.Want[from:at])
	if from > 0 {
		before = "…" + before
	}
	return fmt.Sprintf("the %s differs at byte %d\nwant %s%s\ngot  %[3]s%[5]s\n     %s^",
		d.Of, d.Offset, before, printable(cut(d.Want[at:], margin)), printable(cut(d.Got[at:], margin)),
		strings.Repeat(" ", columns(before)))
}

// runeStart moves offset back to the start of its character.
func runeStart(text string, offset int) int {
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

func cut(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return text[:runeStart(text, size)] + "…"
}

// shorten keeps an adapter's words from flooding a report.
func shorten(text string) string { return cut(text, 300) }

// printable keeps text from acting on a terminal. Its notation is not JSON's,
// because whether JSON escapes a character is often the very difference.
func printable(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, "<0x%02X>", text[0])
		case !unicode.IsPrint(r):
			fmt.Fprintf(&out, "<%U>", r)
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

// columns returns the width of printable text on a terminal.
func columns(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
