package facts

import (
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Literal is a value of a const or an enum.
type Literal struct {
	JSON string
	// Kind is empty for a value that no document can hold.
	Kind jsonrt.Kind
	// Text is the content of a string.
	Text string
	// Tag is what a switch on the value compares; see [jsonrt.Doc.TagText].
	Tag string
}

// ParseLiteral reads a value from a schema.
func ParseLiteral(text load.JSON) Literal {
	literal := Literal{JSON: string(text), Tag: jsonrt.NoTag}
	d, err := jsonrt.Parse([]byte(text))
	if err != nil {
		return literal
	}
	defer d.Release()
	literal.Tag = strings.Clone(d.TagText(d.Root()))
	if literal.Kind = d.Root().Kind(); literal.Kind == jsonrt.KindString {
		literal.Text = d.String(d.Root())
		quoted, _ := jsonrt.AppendQuoted(nil, literal.Text)
		literal.JSON = string(quoted)
	}
	return literal
}

// EnumValues returns the values of the enum keyword of s, or nil without one.
func EnumValues(s *load.Schema) []Literal {
	if s.Enum == nil {
		return nil
	}
	values := make([]Literal, len(s.Enum))
	for i, text := range s.Enum {
		values[i] = ParseLiteral(text)
	}
	return values
}

// OwnValues returns the const of s, else its enum, else nil.
func OwnValues(s *load.Schema) []Literal {
	if s.Const != "" {
		return []Literal{ParseLiteral(s.Const)}
	}
	return EnumValues(s)
}

// KindsOf returns the kinds that occur among values.
func KindsOf(values []Literal) (kinds jsonrt.Kind) {
	for _, value := range values {
		kinds |= value.Kind
	}
	return kinds
}

// Texts returns the contents of the strings among values, each once.
func Texts(values []Literal) (texts []string) {
	for _, value := range Distinct(values) {
		if value.Kind == jsonrt.KindString {
			texts = append(texts, value.Text)
		}
	}
	return texts
}

// Distinct drops the values that are spelt like an earlier one.
func Distinct(values []Literal) []Literal {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(values), func(value Literal) bool {
		repeated := seen[value.JSON]
		seen[value.JSON] = true
		return repeated
	})
}
