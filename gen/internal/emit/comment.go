package emit

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/load"
)

// comment writes paragraphs as // lines. A schema's text stays text: each line
// starts with a space, which no directive does.
func comment(paragraphs ...string) *jen.Statement {
	out := jen.Null()
	blank, started := false, false
	for _, paragraph := range paragraphs {
		for line := range strings.Lines(paragraph + "\n\n") {
			for _, part := range fold(strings.TrimRight(oneLine(line), " ")) {
				if blank {
					out.Comment("//").Line()
				}
				// The old build constraint is the one directive that allows the space.
				if strings.HasPrefix(strings.TrimSpace(part), "+build") {
					part = strings.Replace(part, "+build", `\+build`, 1)
				}
				out.Comment("// " + part).Line()
				blank, started = false, true
			}
			blank = started && (blank || strings.TrimSpace(line) == "")
		}
	}
	return out
}

// oneLine replaces what could end a comment, or hide in one.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !strconv.IsPrint(r):
			return -1
		}
		return r
	}, s)
}

// fold breaks a long line at spaces, and keeps its indentation.
func fold(line string) (lines []string) {
	const width = 96
	rest := strings.TrimLeft(line, " ")
	indent := line[:min(len(line)-len(rest), width/4)]
	for len(rest) > width {
		cut := strings.LastIndexByte(rest[:width], ' ')
		if cut < 0 {
			if cut = strings.IndexByte(rest, ' '); cut < 0 {
				break
			}
		}
		lines, rest = append(lines, indent+rest[:cut]), strings.TrimLeft(rest[cut:], " ")
	}
	if rest == "" {
		return lines
	}
	return append(lines, indent+rest)
}

// documentation returns the description and the deprecation notice that the first of schemas to have one gives.
func documentation(schemas ...*load.Schema) (description, deprecation string) {
	for _, s := range schemas {
		description = cmp.Or(description, strings.TrimSpace(s.Description))
		if s.Deprecated && deprecation == "" {
			deprecation = "Deprecated: " + cmp.Or(strings.TrimSpace(s.DeprecationReason), "the schema marks this as deprecated.")
		}
	}
	return description, deprecation
}
