package model

import (
	"cmp"
	"slices"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func (b *builder) union(s *slot, l layout) *Type {
	u, name := &Union{}, b.nameIn(s)
	index, spelt := map[string]int{}, map[string]bool{}
	add := func(typ *Type, option Option, wrap func() *Type) {
		id, spelling := typ.identity(), withoutNulls(typ).Spelling()
		if _, ok := index[id]; !ok {
			if spelt[spelling] {
				typ = wrap() // a type switch could not tell the two apart
			}
			index[id], spelt[spelling] = len(u.Variants), true
			u.Variants = append(u.Variants, typ)
		}
		option.Variant = index[id]
		u.Options = append(u.Options, option)
	}
	for _, p := range l.parts {
		partName := name + b.variantHint(p)
		typ := b.part(p, site{name: partName})
		add(typ, b.option(p), func() *Type {
			wrapper := &slot{terms: p, name: partName}
			b.declOf(wrapper)
			return wrapper.fill(typ)
		})
	}
	if l.null {
		add(&Type{Form: Null}, Option{Branch: facts.Branch{Kinds: jsonrt.KindNull}}, nil)
	}
	if l.raw != 0 {
		add(&Type{Form: Raw}, Option{Branch: facts.Branch{Kinds: l.raw}}, nil)
	}
	if len(u.Variants) == 1 {
		return u.Variants[0]
	}
	slices.SortStableFunc(u.Options, func(x, y Option) int { return cmp.Compare(y.specificity(), x.specificity()) })
	b.declOf(s).Union = u
	return s.decl.named()
}

// withoutNulls drops what may leave no trace in Go. Whether it does depends on
// definitions that may not be declared yet.
func withoutNulls(t *Type) *Type {
	switch {
	case t.Form == OrNull:
		return withoutNulls(t.Elem)
	case t.Elem != nil:
		return &Type{Form: t.Form, Elem: withoutNulls(t.Elem)}
	}
	return t
}

// specificity breaks ties between options that declare as many of a value's members.
func (o Option) specificity() int {
	if o.Guards == nil {
		return -1
	}
	return len(o.Object.Required)
}

func (b *builder) option(p part) Option {
	t := p[0]
	option := Option{Branch: facts.Branch{Kinds: kindsOf(p)}}
	if t.kinds&containers == 0 && t.custom() == nil {
		return option // one type holds every value of a scalar kind
	}
	option.Guards = t.guards
	if t.kinds&jsonrt.KindObject != 0 {
		option.Object = b.facts.Object(slices.Concat(t.guards, b.deciding(t))...)
		for _, s := range t.schemas {
			for _, property := range s.Properties {
				option.Declared = append(option.Declared, property.Name)
			}
		}
		option.Declared = slices.Compact(slices.Sorted(slices.Values(option.Declared)))
	}
	return option
}

func (b *builder) variantHint(p part) string {
	t := p[0]
	if len(p) > 1 || t.guards == nil {
		return kindsName(kindsOf(p))
	}
	branch := t.guards[len(t.guards)-1]
	if len(branch.Refs) == 1 && isDefinition(branch.Refs[0]) {
		return b.nameOf(branch.Refs[0])
	}
	return cmp.Or(b.branchHint(branch), kindsName(t.kinds))
}
