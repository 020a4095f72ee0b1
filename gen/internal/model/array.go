package model

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func (b *builder) array(s *slot, t term) *Type {
	if positions := b.positions(t); positions != nil {
		return b.tuple(s, positions)
	}
	return &Type{Form: Slice, Elem: b.element(b.items(t), b.nameIn(s)+"Item")}
}

// items returns what the items of an array can be: for a tuple, a term for each position.
func (b *builder) items(t term) (terms []term) {
	tuple := slices.IndexFunc(t.schemas, func(s *load.Schema) bool { return len(s.PrefixItems) > 0 })
	var every []*load.Schema
	for _, s := range t.schemas {
		if s.Items != nil && len(s.PrefixItems) == 0 {
			every = append(every, s.Items)
		}
	}
	if tuple < 0 && every == nil {
		every = unevaluated(t, func(s *load.Schema) *load.Schema { return s.UnevaluatedItems })
	}
	base := b.term(jsonrt.KindAny, every...)
	if tuple < 0 || !base.loose {
		return []term{base}
	}
	s := t.schemas[tuple]
	positions := slices.Clone(s.PrefixItems)
	closed := s.MaxItems != nil && *s.MaxItems <= len(positions)
	if !closed && s.Items != nil {
		positions, closed = append(positions, s.Items), true
	}
	for _, position := range positions {
		item := b.with(base, position)
		item.guards = []*load.Schema{position}
		terms = append(terms, item)
	}
	if !closed {
		terms = append(terms, base)
	}
	return terms
}
