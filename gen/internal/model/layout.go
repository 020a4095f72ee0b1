package model

import (
	"slices"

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
		l.leaves = append(l.leaves, b.leaves(t)...)
	}
	var typed jsonrt.Kind
	var plain []term
	for _, leaf := range l.leaves {
		if leaf.custom() == nil {
			plain, typed = append(plain, leaf), typed|b.meantKinds(leaf)
			continue
		}
		if leaf.customLacksNull() {
			leaf.kinds, typed = leaf.kinds&^jsonrt.KindNull, typed|jsonrt.KindNull
		}
		if leaf.kinds != 0 {
			l.parts = append(l.parts, part{leaf})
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
