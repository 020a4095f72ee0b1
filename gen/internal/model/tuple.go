package model

import (
	"slices"
	"strconv"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// positions returns the schemas of the items of an array that a struct holds
// best: one of fixed length, whose items differ in type. Otherwise it is nil.
func (b *builder) positions(t term) []*load.Schema {
	for _, s := range t.schemas {
		length := len(s.PrefixItems)
		if length == 0 || s.MinItems == nil || *s.MinItems != length {
			continue
		}
		first := b.term(jsonrt.KindAny, s.PrefixItems[0])
		differs := func(position *load.Schema) bool { return !b.sameType(first, b.term(jsonrt.KindAny, position)) }
		closed := s.MaxItems != nil && *s.MaxItems == length || s.Items != nil && s.Items.False
		if closed && slices.ContainsFunc(s.PrefixItems[1:], differs) {
			return s.PrefixItems
		}
	}
	return nil
}

func (b *builder) tuple(s *slot, positions []*load.Schema) *Type {
	decl := b.declOf(s)
	decl.Struct = &Struct{Tuple: true}
	b.pending = append(b.pending, func() {
		for i, position := range positions {
			m := &member{name: "item" + strconv.Itoa(i+1), required: true, always: []*load.Schema{position}}
			if b.shortTitle(position) != "" {
				m.name = position.Title
			}
			if field := b.field(m, decl.wish); field != nil {
				decl.Struct.Fields = append(decl.Struct.Fields, field)
			}
		}
		b.nameFields(decl.Struct, false)
	})
	return decl.named()
}
