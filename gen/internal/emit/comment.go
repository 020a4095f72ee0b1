package emit

import (
	"cmp"
	doc "go/doc/comment"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/load"
)

// comment writes paragraphs as // lines. A schema's text stays text: each line
// starts with white space, which no directive does.
func comment(paragraphs ...string) *jen.Statement { return commentLines(plainText(paragraphs)) }

// docComment is a comment on a declaration. gofmt rewrites those, and may need
// several runs to settle, so that is done here.
func docComment(paragraphs ...string) *jen.Statement {
	const maxRuns = 4
	text, before := plainText(paragraphs), ""
	for run := 0; run < maxRuns && text != before; run++ {
		text, before = string(new(doc.Printer).Comment(new(doc.Parser).Parse(text))), text
	}
	return commentLines(text)
}

func commentLines(text string) *jen.Statement {
	out := jen.Null()
	for line := range strings.Lines(text) {
		if line = strings.TrimSuffix(line, "\n"); line != "" && line[0] != '\t' {
			line = " " + line
		}
		out.Comment("//" + line).Line()
	}
	return out
}

// plainText gives printable lines of modest length, with one blank line between paragraphs.
func plainText(paragraphs []string) string {
	var out strings.Builder
	blank := false
	for line := range strings.Lines(strings.Join(paragraphs, "\n\n")) {
		parts := fold(strings.TrimRight(oneLine(line), " "))
		if blank && parts != nil {
			out.WriteByte('\n')
		}
		for _, part := range parts {
			// The old build constraint is the one directive that allows the space.
			if strings.HasPrefix(strings.TrimSpace(part), "+build") {
				part = strings.Replace(part, "+build", `\+build`, 1)
			}
			out.WriteString(part + "\n")
		}
		blank = parts == nil && out.Len() > 0
	}
	return out.String()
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
