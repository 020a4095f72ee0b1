package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/names"
)

// settleNames gives out the package's names. Those that users chose come first,
// then definitions, inline types and constants, so that a lesser name never
// displaces a greater one.
func (b *builder) settleNames() error {
	scope := names.NewScope(b.Taken...)
	for _, decl := range b.model.Decls {
		// A definition cannot have the name of the user's type that it holds.
		if decl.Boxed() && slices.Contains(decl.Underlying.leaf().localNames(), decl.wish) {
			scope.Reserve(decl.wish)
		}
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
	case decl.Public && s.Go.Name != "" || s.Go.TypeName != "" && names.Exported(s.Go.TypeName) == decl.wish:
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
	case !decl.Public && decl.Struct != nil && decl.Struct.Tuple:
		return append(list, decl.wish+"Tuple")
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
