package model

import (
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// definition returns the outermost definition whose type suits t as well as a new one would.
func (b *builder) definition(t term, except *slot) *load.Schema {
	key := b.shapeKey(t)
	for _, s := range t.schemas {
		if !isDefinition(s) || aliased(s) != nil || except != nil && s == except.decl.Schema {
			continue
		}
		if b.shapeKeyOf(s, t.kinds) == key && (b.facts.Kinds(s) == t.kinds || t.kinds == jsonrt.KindObject && b.ownsStruct(s)) {
			return s
		}
	}
	return nil
}

func (b *builder) shapeKeyOf(s *load.Schema, kinds jsonrt.Kind) string {
	key, known := b.shapeKeys[schemaKinds{s, kinds}]
	if !known {
		key = b.shapeKey(b.term(kinds, s))
		b.shapeKeys[schemaKinds{s, kinds}] = key
	}
	return key
}

// ownsStruct tells whether a definition is declared as a struct for its objects,
// even if it allows other values too.
func (b *builder) ownsStruct(s *load.Schema) bool {
	owns, known := b.ownsStructs[s]
	if !known {
		t := b.term(jsonrt.KindAny, s)
		l := b.layout([]term{t})
		owns = l.mostlyObject() && b.definition(l.parts[0][0], &slot{decl: &Decl{Schema: s}}) == nil &&
			(t.loose || b.mapElement(l.parts[0][0]) == nil)
		b.ownsStructs[s] = owns
	}
	return owns
}
