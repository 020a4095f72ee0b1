package model

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// A keyword shapes a type if the type would be poorer without it, as with
// properties. It only refines one if it merely tightens it, as required does.
// Terms with the same shape share a definition's type; those that also have the
// same refinements share an inline one.

type schemaKinds struct {
	schema *load.Schema
	kinds  jsonrt.Kind
}

type refinement struct {
	schemaKinds
	values bool
}

// shaped returns those of the kinds for which the keywords of s itself shape a type.
func (b *builder) shaped(s *load.Schema, kinds jsonrt.Kind) (shaped jsonrt.Kind) {
	if s.Go.Type != "" {
		return kinds
	}
	if kinds&jsonrt.KindObject != 0 && (len(s.Properties)+len(s.PatternProperties) > 0 ||
		b.informative(s.AdditionalProperties) || b.informative(s.UnevaluatedProperties) ||
		slices.ContainsFunc(facts.Conditionals(s), func(c *load.Schema) bool { return b.shapesDeeply(c, jsonrt.KindObject) })) {
		shaped |= jsonrt.KindObject
	}
	if len(s.PrefixItems) > 0 || b.informative(s.Items) || b.informative(s.UnevaluatedItems) {
		shaped |= jsonrt.KindArray
	}
	if s.Enum != nil || s.Const != "" {
		shaped |= jsonrt.KindAny &^ (jsonrt.KindBoolean | jsonrt.KindNull)
	}
	if s.Format == "date-time" {
		shaped |= jsonrt.KindString
	}
	return shaped & kinds
}

func (b *builder) informative(s *load.Schema) bool {
	return s != nil && (s.Go.Type != "" || !b.facts.Trivial(s) && !s.False)
}

// shapesDeeply tells whether s, or any schema that may apply with it, shapes a type.
func (b *builder) shapesDeeply(s *load.Schema, kinds jsonrt.Kind) bool {
	key := schemaKinds{s, kinds & b.facts.Kinds(s)}
	shapes, known := b.shapes[key]
	if !known && key.kinds != 0 {
		shapes = b.shaped(s, key.kinds) != 0 ||
			slices.ContainsFunc(facts.Conjuncts(s), func(inner *load.Schema) bool { return b.shapesDeeply(inner, key.kinds) }) ||
			slices.ContainsFunc(facts.Unions(s), func(branches []*load.Schema) bool { return b.branchesShape(branches, key.kinds) })
		b.shapes[key] = shapes
	}
	return shapes
}

// branchesShape tells whether a union shapes a type. Where nothing else says
// which kinds are meant, a branch does so by naming some.
func (b *builder) branchesShape(branches []*load.Schema, kinds jsonrt.Kind) bool {
	return slices.ContainsFunc(branches, func(branch *load.Schema) bool {
		named := b.facts.Kinds(branch)
		return kinds == jsonrt.KindAny && named != jsonrt.KindAny && named&^jsonrt.KindNull != 0 || b.shapesDeeply(branch, kinds)
	})
}

func (b *builder) shapingUnions(t term) []union {
	return slices.DeleteFunc(t.open(), func(u union) bool { return !b.branchesShape(u.branches(), t.kinds) })
}

func refines(s *load.Schema, kinds jsonrt.Kind) bool {
	return kinds&jsonrt.KindObject != 0 && (len(s.Required) > 0 || s.AdditionalProperties != nil || s.UnevaluatedProperties != nil) ||
		kinds&jsonrt.KindArray != 0 && (s.Items != nil || s.MaxItems != nil || s.UnevaluatedItems != nil) ||
		kinds&jsonrt.KindInteger != 0 && needsUint64(s)
}

// shapeKey is empty for a term that nothing shapes.
func (b *builder) shapeKey(t term) string {
	var ids []int
	for _, s := range t.schemas {
		if b.shaped(s, t.kinds) != 0 {
			ids = append(ids, 3*s.ID)
		}
	}
	for _, u := range b.shapingUnions(t) {
		ids = append(ids, 3*u.schema.ID+1+u.index)
	}
	if ids == nil {
		return ""
	}
	return string(appendIDs(nil, ids))
}

// deciding returns the schemas of t that its type depends on.
func (b *builder) deciding(t term) []*load.Schema {
	unions := b.shapingUnions(t)
	// Narrowing t to one kind, or splitting it, can decide a union that only refines.
	if t.mixed() || len(unions) > 0 {
		shaped := b.shapeKey(t) != ""
		for _, u := range t.open() {
			if slices.ContainsFunc(u.branches(), func(branch *load.Schema) bool { return b.refinesDeeply(branch, t.kinds, shaped) }) {
				unions = append(unions, u)
			}
		}
	}
	closes := slices.ContainsFunc(t.schemas, func(s *load.Schema) bool { return s.UnevaluatedProperties != nil || s.UnevaluatedItems != nil })
	return slices.DeleteFunc(slices.Clone(t.schemas), func(s *load.Schema) bool {
		return b.shaped(s, t.kinds) == 0 && !refines(s, t.kinds) && (!closes || !evaluatesSometimes(s) && s.OneOf == nil) &&
			!slices.ContainsFunc(unions, func(u union) bool { return u.schema == s })
	})
}

// refinesDeeply tells whether s, or a schema that may apply with it, refines a
// type. With values set, so does one that lists values, which may become constants.
func (b *builder) refinesDeeply(s *load.Schema, kinds jsonrt.Kind, values bool) bool {
	key := refinement{schemaKinds{s, kinds & b.facts.Kinds(s)}, values}
	found, known := b.refinements[key]
	if !known && key.kinds != 0 {
		found = refines(s, key.kinds) || values && (s.Enum != nil || s.Const != "") ||
			slices.ContainsFunc(slices.Concat(s.Refs, s.AllOf, s.OneOf, s.AnyOf),
				func(inner *load.Schema) bool { return b.refinesDeeply(inner, key.kinds, values) })
		b.refinements[key] = found
	}
	return found
}

// typeKey is equal for lists of terms that get the same type.
func (b *builder) typeKey(terms ...term) string {
	var key []byte
	for _, t := range terms {
		key = append(append(key, byte(t.kinds)), b.shapeKey(t)...)
		key = appendIDs(appendIDs(append(key, '|'), idsOf(b.deciding(t))), idsOf(t.guards))
	}
	return string(key)
}

func idsOf(schemas []*load.Schema) []int {
	ids := make([]int, len(schemas))
	for i, s := range schemas {
		ids[i] = s.ID
	}
	return ids
}

// outermost drops the schemas that another of them always applies anyway.
func outermost(schemas []*load.Schema) (kept []*load.Schema) {
	implied := map[*load.Schema]bool{}
	for _, s := range schemas {
		if !implied[s] {
			kept = append(kept, s)
			for _, inner := range facts.Closure(s) {
				implied[inner] = true
			}
		}
	}
	return kept
}
