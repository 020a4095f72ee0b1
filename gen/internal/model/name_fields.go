package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/names"
)

// methods are the names that no field can have.
var methods = []string{"Validate", "MarshalJSON", "UnmarshalJSON", "ApplyDefaults"}

// standardMethods mean something to the standard library, so no constant member is read by one.
var standardMethods = strings.Fields(`As Error Format GobDecode GobEncode GoString Is IsZero MarshalText MarshalXML ReadByte
	ReadFrom ReadRune Scan Seek String UnmarshalText UnmarshalXML UnreadByte UnreadRune Unwrap WriteByte WriteTo`)

// namespaced matches a member such as example.com/traceId, whose field is better without the domain.
var namespaced = regexp.MustCompile(`^[a-z][\w-]*(?:\.[\w-]+)+/([A-Za-z][\w-]*)$`)

func (b *builder) fieldWords(field *Field) string {
	for _, s := range field.Schemas {
		if s.Go.Name != "" {
			return s.Go.Name
		}
	}
	return b.wordsOrSymbols(field.Member)
}

func (b *builder) nameFields(s *Struct, holdsOthers bool) {
	scope := names.NewScope(methods...)
	// Of id and $id, the one with less punctuation keeps the plain name.
	fields := slices.Clone(s.Fields)
	precedence := func(field *Field) int {
		if b.fieldWords(field) != b.wordsOrSymbols(field.Member) {
			return -1
		}
		return len(field.Member) - len(strings.Join(names.Split(field.Member), ""))
	}
	slices.SortStableFunc(fields, func(x, y *Field) int { return cmp.Compare(precedence(x), precedence(y)) })
	for _, field := range fields {
		name := names.Exported(b.fieldWords(field))
		if field.Type == nil && slices.Contains(standardMethods, name) {
			name += "Value"
		}
		candidates := []string{name, names.Exported(b.WordsAndSymbols(field.Member)), name + "Field"}
		if match := namespaced.FindStringSubmatch(field.Member); match != nil && field.Type != nil && precedence(field) >= 0 {
			candidates = slices.Insert(candidates, 0, names.Exported(b.Words(match[1])))
		}
		field.Name = scope.Claim(candidates...)
	}
	for _, group := range slices.Backward(s.Groups) {
		if group.Patterns == nil {
			group.Name = scope.Claim("Extra", "ExtraMembers")
		} else {
			group.Name = scope.Claim("Matching" + b.patternWords(group.Patterns[0]))
		}
	}
	if b.KeepOrder && !s.Tuple {
		s.Order = scope.Claim("Order", "MemberOrder")
	}
	if holdsOthers {
		s.NonObject = scope.Claim("NonObject")
	}
}

// patternWords names a group by its schema, else by the literal text that its pattern starts with.
func (b *builder) patternWords(pattern load.Member) string {
	if s := pattern.Schema; s.Go.Name != "" {
		return s.Go.Name
	} else if len(s.Refs) == 1 && isDefinition(s.Refs[0]) {
		return b.nameOf(s.Refs[0])
	}
	literal := strings.TrimPrefix(pattern.Name, "^")
	if end := strings.IndexAny(literal, `\.[(*+?{|$`); end >= 0 {
		literal = literal[:end]
	}
	return b.Words(literal)
}
