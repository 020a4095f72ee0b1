package pyemit

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

const (
	lineLength = 100
	// importedNames, like keywords, has a space on both sides of each name.
	importedNames = " Any Literal NotRequired TypeAlias TypedDict "
	keywords      = " False None True and as assert async await break class continue def del elif else except" +
		" finally for from global if import in is lambda nonlocal not or pass raise return try while with yield "
)

// identifier leaves out a leading underscore, since a class mangles some such names.
var identifier = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

func isIdentifier(name string) bool {
	return identifier.MatchString(name) && !strings.Contains(keywords, " "+name+" ")
}

// quote relies on Python reading Go's escapes as Go does.
func quote(text string) string { return strconv.Quote(text) }

// literal spells the type that has just the given values.
func (m *module) literal(s *load.Schema, values ...facts.Literal) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		if value.Kind != jsonrt.KindString {
			m.refuse(s, "a constant that is not a string")
			return ""
		}
		quoted[i] = quote(value.Text)
	}
	return "Literal[" + strings.Join(quoted, ", ") + "]"
}

// docstring returns whole lines, or nothing for an empty text.
func docstring(indent, text string) string {
	const quotes = `"""`
	words := strings.Fields(text)
	if len(words) == 0 {
		return ""
	}
	var lines []string
	line := indent + quotes + escape(words[0])
	for _, word := range words[1:] {
		word = escape(word)
		if utf8.RuneCountInString(line+" "+word+quotes) > lineLength {
			lines, line = append(lines, line), indent+word
		} else {
			line += " " + word
		}
	}
	if lines != nil || strings.HasSuffix(line, `"`) {
		lines, line = append(lines, line), indent
	}
	return strings.Join(append(lines, line+quotes), "\n") + "\n"
}

// escape keeps a word from ending its docstring, and leaves lone quotes readable.
func escape(word string) string {
	quoted := quote(word)
	escaped := quoted[1 : len(quoted)-1]
	if strings.Contains(word, `""`) {
		return escaped
	}
	return strings.ReplaceAll(escaped, `\"`, `"`)
}
