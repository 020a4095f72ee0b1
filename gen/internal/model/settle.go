package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/names"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// settleNames gives out the package's names. Those that users chose come first,
// then definitions, inline types and constants, so that a lesser name never
// displaces a greater one.
func (b *builder) settleNames() error {
	scope := names.NewScope(b.Taken...)
	for _, s := range b.customsGiven {
		scope.Reserve(strings.FieldsFunc(s.Go.Type, func(r rune) bool { return strings.ContainsRune("*[], ", r) })...)
	}
	decls := slices.Clone(b.model.Decls)
	slices.SortStableFunc(decls, func(x, y *Decl) int {
		return cmp.Or(cmp.Compare(b.rank(x), b.rank(y)), cmp.Compare(len(x.wish), len(y.wish)), unionsFirst(x, y))
	})
	var faults load.Diagnostics
	for _, decl := range decls {
		decl.Name = scope.ClaimWith(func(name string) []string { return companions(decl, name) }, b.candidates(decl)...)
		if decl.Name == decl.wish || !decl.Public || decl.Boxed() {
			continue
		}
		if b.rank(decl) == rankRoot {
			faults = append(faults, load.Diagnostic{Position: decl.Schema.Position, Message: fmt.Sprintf(
				"another file of the package already declares %s or Validate%[1]s; choose another -root", decl.wish)})
		} else if b.rank(decl) == rankGiven || slices.Contains(b.Taken, decl.wish) {
			b.model.Warnings = append(b.model.Warnings, load.Diagnostic{Position: decl.Schema.Position, Message: fmt.Sprintf(
				"the name %s is taken, so this type is called %s; x-go-name can choose another", decl.wish, decl.Name)})
		}
	}
	for _, decl := range decls {
		b.nameConstants(decl, scope)
	}
	b.model.Scope = scope
	b.model.NameOf = func(s *load.Schema) string {
		if decl := b.public[s]; decl != nil {
			return decl.Name
		}
		return b.nameOf(s)
	}
	if faults != nil {
		return faults
	}
	return nil
}

// unionsFirst lets a union keep the name that one of its variants also wishes for.
func unionsFirst(x, y *Decl) int {
	switch {
	case x.Union != nil && y.Union == nil:
		return -1
	case x.Union == nil && y.Union != nil:
		return 1
	}
	return 0
}

func companions(decl *Decl, name string) []string {
	if decl.Public {
		return []string{"Validate" + name}
	}
	return nil
}

const (
	rankRoot = iota
	rankGiven
	rankAsSpelt
	rankTopLevel
	rankInput
	rankReferred
	rankInline
)

func (b *builder) rank(decl *Decl) int {
	switch s := decl.Schema; {
	case decl.Public && b.Root != "" && s == b.set.Documents[0].Root:
		return rankRoot
	case decl.Public && s.Go.Name != "" || s.Go.TypeName == decl.wish:
		return rankGiven
	case !decl.Public:
		return rankInline
	case !s.Document.Input:
		return rankReferred
	case strings.Count(s.Pointer, "/") > 2:
		return rankInput
	case s.Definition != nil && *s.Definition == decl.wish:
		return rankAsSpelt
	case s.Definition != nil:
		return rankTopLevel
	}
	return rankInput
}

// candidates lists names that say why they differ from the one that was taken.
func (b *builder) candidates(decl *Decl) []string {
	s, list := decl.Schema, []string{decl.wish}
	switch {
	case decl.Boxed():
		return append(list, decl.wish+"Value")
	case !decl.Public && decl.Struct != nil:
		return append(list, decl.wish+"Object")
	case !decl.Public && decl.Constants != nil:
		return append(list, decl.wish+"Enum")
	case !decl.Public:
		return append(list, decl.wish+"Value")
	case s.Definition == nil:
		return append(list, decl.wish+"Root")
	}
	list = append(list, names.Exported(b.WordsAndSymbols(*s.Definition)))
	if parent, _ := b.parent(s); parent != nil {
		return append(list, b.nameOf(parent)+decl.wish)
	}
	return append(list, names.Exported(b.documentName(s.Document))+decl.wish)
}

func (b *builder) nameConstants(decl *Decl, scope *names.Scope) {
	spellings := map[string]int{}
	for _, constant := range decl.Constants {
		spellings[b.constantWords(constant)]++
	}
	for i := range decl.Constants {
		constant := &decl.Constants[i]
		words, text := b.constantWords(*constant), cmp.Or(constant.Value.Text, constant.Value.JSON)
		if spellings[words] > 1 {
			words = b.WordsAndSymbols(text)
		}
		words = names.After(decl.Name, words)
		candidates := []string{decl.Name + words}
		switch {
		case constant.given != "":
			candidates = []string{constant.given, decl.Name + constant.given}
		case constant.Value.Kind == jsonrt.KindString && decl.Underlying.Form == Raw:
			candidates = append(candidates, decl.Name+words+"String")
		case spellings[words] > 1 && text == strings.ToLower(text):
			candidates = append(candidates, decl.Name+words+"Lower")
		case spellings[words] > 1:
			candidates = append(candidates, decl.Name+words+"Capital")
		}
		constant.Name = scope.Claim(append(candidates, decl.Name+words+"Value")...)
	}
}

func (b *builder) constantWords(constant Constant) string {
	const maxRunes = 48
	value := constant.Value
	words := b.wordsOrSymbols(value.Text)
	if value.Kind != jsonrt.KindString {
		words = cmp.Or(b.shortTitle(&load.Schema{Title: constant.title}), b.wordsOrSymbols(strings.Replace(value.JSON, "-", "Minus ", 1)))
	}
	runes := []rune(words)
	return string(runes[:min(len(runes), maxRunes)])
}

// methods are the names that no field can have.
var methods = []string{"Validate", "MarshalJSON", "UnmarshalJSON", "ApplyDefaults"}

// standardMethods mean something to the standard library, so no constant member is read by one.
var standardMethods = strings.Fields(`As Error Format GobDecode GobEncode GoString Is IsZero MarshalText MarshalXML ReadByte
	ReadFrom ReadRune Scan Seek String UnmarshalText UnmarshalXML UnreadByte UnreadRune Unwrap WriteByte WriteTo`)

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
		field.Name = scope.Claim(name, names.Exported(b.WordsAndSymbols(field.Member)), name+"Field")
	}
	for _, group := range slices.Backward(s.Groups) {
		if group.Patterns == nil {
			group.Name = scope.Claim("Extra", "ExtraMembers")
		} else {
			group.Name = scope.Claim("Matching" + b.patternWords(group.Patterns[0]))
		}
	}
	if b.KeepOrder {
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
