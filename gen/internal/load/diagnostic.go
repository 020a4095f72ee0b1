package load

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Diagnostic is one fault or warning, with its place.
type Diagnostic struct {
	Position Position
	Message  string
}

// Diagnostics is the error for broken schemas. It lists every fault of a run.
type Diagnostics []Diagnostic //nolint:errname // It holds warnings too.

// Error gives one line for each diagnostic, in order of place.
func (ds Diagnostics) Error() string {
	var lines []string
	for _, d := range ds.sorted() {
		lines = append(lines, d.String())
	}
	return strings.Join(lines, "\n")
}

func (ds Diagnostics) sorted() Diagnostics {
	sorted := slices.Clone(ds)
	slices.SortFunc(sorted, func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.Position.File, b.Position.File),
			cmp.Compare(a.Position.Line, b.Position.Line),
			cmp.Compare(a.Position.Column, b.Position.Column),
			cmp.Compare(a.Message, b.Message),
		)
	})
	return slices.Compact(sorted)
}

func (ds *Diagnostics) addf(at Position, format string, args ...any) {
	*ds = append(*ds, Diagnostic{at, fmt.Sprintf(format, args...)})
}

// String gives "file:line:col: message" on one line that is safe for a terminal.
func (d Diagnostic) String() string {
	if d.Position.File == "" {
		return printable(d.Message)
	}
	return printable(d.Position.String() + ": " + d.Message)
}

// String gives "file:line:col", or only the file for a fault of the whole file.
func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

func printable(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if char := text[:size]; strconv.IsGraphic(r) && utf8.ValidString(char) {
			out.WriteString(char)
		} else {
			out.WriteString(strings.Trim(strconv.Quote(char), `"`))
		}
		text = text[size:]
	}
	return out.String()
}
