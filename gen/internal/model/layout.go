package model

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// layout divides the values of some terms among the variants of a union. It is
// found without looking inside members or items, so it cannot recurse for ever.
type layout struct {
	parts []part
	null  bool
	// raw holds the kinds that only loose terms allow, and say nothing of.
	raw jsonrt.Kind
	// constants is set if the values are a fixed few that no one Go type suits.
	constants bool
	leaves    []term
}

// part is one object, array or custom type, or all the terms of one scalar kind.
type part []term

var classes = []jsonrt.Kind{jsonrt.KindObject, jsonrt.KindArray, jsonrt.KindString, jsonrt.KindNumber, jsonrt.KindBoolean}

const containers = jsonrt.KindObject | jsonrt.KindArray

func (b *builder) layout(terms []term) (l layout) {
	for _, t := range terms {
		l.leaves = b.split(l.leaves, t, t, nil, map[string]bool{})
	}
	var typed jsonrt.Kind
	var plain []term
	for _, leaf := range l.leaves {
		if leaf.custom() != nil {
			l.parts = append(l.parts, part{leaf})
		} else {
			plain, typed = append(plain, leaf), typed|b.meantKinds(leaf)
		}
	}
	l.raw, l.null = kindsOf(plain)&^typed, typed&jsonrt.KindNull != 0
	for _, class := range classes {
		switch narrowed := b.only(class&typed, plain...); {
		case class&containers != 0:
			for _, leaf := range narrowed {
				l.parts = append(l.parts, part{leaf})
			}
		case narrowed != nil:
			l.parts = append(l.parts, narrowed)
		}
	}
	if len(plain) == len(l.leaves) && (len(l.parts) > 1 || typed&containers != 0) && !slices.ContainsFunc(plain, b.needsOwnType) {
		l.constants = true
	}
	return l
}

// needsOwnType is false for a term that is only a list of values.
func (b *builder) needsOwnType(t term) bool {
	return b.values(t) == nil || slices.ContainsFunc(t.schemas, func(s *load.Schema) bool {
		return len(s.Properties) > 0 || b.informative(s.Items)
	})
}

// single tells whether one type that is no union holds every value but null.
func (l layout) single() bool { return l.raw == 0 && len(l.parts) == 1 }

// mostlyObject tells whether one object is all that is described.
func (l layout) mostlyObject() bool {
	return !l.constants && len(l.parts) == 1 && l.parts[0][0].kinds == jsonrt.KindObject && l.parts[0][0].custom() == nil
}

// meantKinds returns the kinds that the author had in mind.
func (b *builder) meantKinds(t term) (kinds jsonrt.Kind) {
	if !t.loose {
		return t.kinds
	}
	for _, s := range t.schemas {
		kinds |= b.shaped(s, t.kinds)
		if facts.HasStringRules(s) {
			kinds |= jsonrt.KindString
		}
		if facts.HasNumberRules(s) {
			kinds |= jsonrt.KindNumber
		}
		if len(s.Required) > 0 {
			kinds |= jsonrt.KindObject
		}
	}
	for _, u := range b.shapingUnions(t) {
		if slices.ContainsFunc(u.branches(), func(branch *load.Schema) bool { return b.shapesDeeply(branch, jsonrt.KindObject) }) {
			kinds |= jsonrt.KindObject
		}
	}
	return kinds & t.kinds
}

// split appends the leaves of t, a term for each way to decide its unions. It
// came from whole, last by taking branch.
func (b *builder) split(leaves []term, whole, t term, branch *load.Schema, seen map[string]bool) []term {
	if t.kinds == 0 {
		return leaves
	}
	if branch != nil {
		// A union that is reached along several paths is split once.
		key := b.typeKey(t) + strconv.Itoa(cmp.Or(facts.Forwarded(branch), branch).ID)
		if seen[key] {
			return leaves
		}
		seen[key] = true
	}
	if u, ok := b.unionToSplit(t); ok {
		for _, next := range b.possible(u, t.kinds) {
			leaves = b.split(leaves, whole, b.decide(t, u, next), next, seen)
		}
		return leaves
	}
	if branch != nil {
		added := slices.DeleteFunc(b.deciding(t), func(s *load.Schema) bool { return slices.Contains(whole.schemas, s) })
		t.guards = outermost(slices.Concat(t.guards, []*load.Schema{branch}, added))
	}
	return append(leaves, t)
}

// unionToSplit returns the union whose branches should become variants. Where
// none should, their members become optional fields of one struct.
func (b *builder) unionToSplit(t term) (union, bool) {
	const maxCombinations, maxCopiedFields = 16, 200
	unions := b.shapingUnions(t)
	if len(unions) == 0 || t.custom() != nil || b.exhausted() {
		return union{}, false
	}
	combinations, shared := 1, 0
	for _, u := range unions {
		combinations = min(combinations*len(b.possible(u, t.kinds)), maxCombinations+1)
	}
	if len(unions) > 1 && combinations > maxCombinations {
		return union{}, false
	}
	for _, s := range t.schemas {
		shared += len(s.Properties)
	}
	objects := b.possible(unions[0], t.kinds&jsonrt.KindObject)
	return unions[0], shared == 0 || len(objects) < 2 || shared*len(objects) <= maxCopiedFields && b.distinctObjects(objects)
}

// distinctObjects tells whether branches are things in their own right, with a
// name or a tag, rather than rules about one thing.
func (b *builder) distinctObjects(schemas []*load.Schema) bool {
	branches, named := make([]facts.Branch, len(schemas)), true
	for i, s := range schemas {
		branches[i] = facts.Branch{Kinds: jsonrt.KindObject, Object: b.facts.Object(s)}
		named = named && len(s.Refs) > 0 && b.shapesDeeply(s.Refs[0], jsonrt.KindObject)
	}
	return named || facts.Dispatch(branches)[0].Tag != nil
}
