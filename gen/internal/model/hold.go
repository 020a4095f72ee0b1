package model

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// site is where a type is asked for.
type site struct {
	// name is for a type that no one schema can give a name to.
	name string
	// owner is the definition that is being declared, if the type is its own.
	owner *slot
}

// slot is a type under construction, which gets a declaration only if it needs one.
type slot struct {
	terms []term
	// others holds the terms of the later places that share the type.
	others [][]term
	name   string
	decl   *Decl
	typ    *Type
}

func (s *slot) fill(typ *Type) *Type {
	if s.typ = typ; s.decl != nil && typ.Decl != s.decl {
		s.decl.Underlying, s.typ = typ, s.decl.named()
	}
	return s.typ
}

func (b *builder) declOf(s *slot) *Decl {
	if s.decl == nil {
		s.decl = &Decl{Valid: Validity{Kinds: kindsOf(s.terms)}}
		s.decl.Schema, s.decl.wish = b.anchor(s.terms, s.name)
		s.decl.Shared = s.decl.wish == kindsName(s.decl.Valid.Kinds)
		b.declared = append(b.declared, s)
		b.model.Decls = append(b.model.Decls, s.decl)
	}
	return s.decl
}

// once builds the type of terms, unless it is known. A type that turns out to
// contain itself is given a name.
func (b *builder) once(terms []term, at site, build func(*slot) *Type) *Type {
	if at.owner != nil {
		return build(at.owner)
	}
	key := b.typeKey(terms...)
	if known := b.inline[key]; known != nil {
		if known.others = append(known.others, terms); known.typ != nil {
			return known.typ
		}
		return b.declOf(known).named()
	}
	if b.exhausted() {
		return &Type{Form: Raw}
	}
	fresh := &slot{terms: terms, name: at.name}
	b.inline[key] = fresh
	return fresh.fill(build(fresh))
}

// element returns the type of a value that is always present.
func (b *builder) element(terms []term, name string) *Type {
	typ, nullable := b.hold(terms, site{name: name})
	if nullable {
		return &Type{Form: OrNull, Elem: typ}
	}
	return typ
}

// hold returns a type for the values of terms. If nullable is set, null is
// among them and is left for the caller to hold.
func (b *builder) hold(terms []term, at site) (typ *Type, nullable bool) {
	terms = b.only(jsonrt.KindAny, terms...)
	if len(terms) == 1 {
		t := terms[0]
		if t.custom() != nil {
			return b.custom(t), t.customLacksNull()
		}
		if s := b.definition(t, at.owner); s != nil && !b.wrapsNull(s) {
			return b.named(s), false
		}
	}
	if inner := b.withoutNull(terms); inner != nil && (at.owner == nil || !b.ownsStruct(at.owner.decl.Schema)) {
		typ, _ := b.hold(inner, site{name: at.name})
		return typ, true
	}
	switch l := b.layout(terms); {
	case l.constants:
		return b.once(terms, at, func(s *slot) *Type { return b.enum(s, &Type{Form: Raw}, l.leaves) }), false
	case len(l.parts) == 0 && l.null:
		return &Type{Form: Null}, false
	case len(l.parts) == 0:
		return &Type{Form: Raw}, false
	case l.single() && !l.null:
		return b.part(l.parts[0], at), false
	case l.mostlyObject():
		return b.once(terms, at, func(s *slot) *Type { return b.structure(s, l.parts[0][0], true) }), false
	default:
		return b.once(terms, at, func(s *slot) *Type { return b.union(s, l) }), false
	}
}

// withoutNull returns the rest of terms if they are one type or null, else nil.
func (b *builder) withoutNull(terms []term) []term {
	if kindsOf(terms)&jsonrt.KindNull == 0 || slices.ContainsFunc(terms, func(t term) bool { return t.loose }) {
		return nil
	}
	inner := b.only(jsonrt.KindAny&^jsonrt.KindNull, terms...)
	if len(inner) == 1 && b.definition(inner[0], nil) != nil || b.layout(inner).single() {
		return inner
	}
	return nil
}

// wrapsNull tells whether a definition is one type or null. Its users hold
// that type and the null as suits them, rather than a wrapper in a wrapper.
func (b *builder) wrapsNull(s *load.Schema) bool {
	wraps, known := b.wrapsNulls[s]
	if !known {
		wraps = b.withoutNull([]term{b.term(jsonrt.KindAny, s)}) != nil
		b.wrapsNulls[s] = wraps
	}
	return wraps
}

// part returns the type of one part of a layout.
func (b *builder) part(p part, at site) *Type {
	p = slices.Clone(p)
	for i := range p {
		p[i].guards = nil
	}
	t := p[0]
	if t.custom() != nil {
		return b.custom(t)
	}
	if s := b.definition(t, at.owner); s != nil && len(p) == 1 {
		return b.named(s)
	}
	return b.once(p, at, func(s *slot) *Type {
		switch t.kinds {
		case jsonrt.KindObject:
			return b.object(s, t)
		case jsonrt.KindArray:
			return b.array(s, t)
		}
		return b.scalar(s, p)
	})
}
