package model

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/names"
)

// anchor returns the schema that an inline type stands for, and a name for it.
func (b *builder) anchor(terms []term, fallback string) (*load.Schema, string) {
	t := terms[0]
	for _, s := range t.schemas {
		if s.Go.TypeName != "" && len(terms) == 1 {
			return s, names.Exported(s.Go.TypeName)
		}
	}
	key := b.shapeKey(t)
	if len(terms) == 1 && len(b.deciding(t)) == 0 && t.kinds&(t.kinds-1) != 0 && !t.loose {
		return t.schemas[0], kindsName(t.kinds)
	}
	for _, s := range slices.Backward(t.schemas) {
		if len(terms) == 1 && key != "" && b.shapeKeyOf(s, t.kinds) == key {
			return s, b.nameOf(s)
		}
	}
	if len(t.roots) == 0 {
		return b.Wanted[0], fallback
	}
	if len(terms) == 1 {
		return t.roots[len(t.roots)-1], fallback
	}
	return t.roots[0], fallback
}

// nameIn returns the name that the types inside a slot's type build on.
func (b *builder) nameIn(s *slot) string {
	if s.decl != nil {
		return s.decl.wish
	}
	_, name := b.anchor(s.terms, s.name)
	return name
}
