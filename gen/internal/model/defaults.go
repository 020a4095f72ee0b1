package model

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
)

// findDefaults picks the default of each optional field, and finds the types
// that hold such a field at any depth.
func (b *builder) findDefaults() {
	holders := map[*Decl][]*Decl{}
	var found []*Decl
	for _, decl := range b.model.Decls {
		for _, inner := range decl.holds() {
			if inner.Defaults {
				found = append(found, decl)
			} else if inner.Decl != nil {
				holders[inner.Decl] = append(holders[inner.Decl], decl)
			}
		}
	}
	cycles := findCycles(b.model.Decls, holders)
	for _, decl := range b.model.Decls {
		for _, field := range decl.Fields() {
			if field.Default = b.defaultOf(field); field.Default != "" {
				// A default that could hold its own struct would grow without end.
				field.Nested = cycles[field.Type.leaf().Decl] != cycles[decl]
				found = append(found, decl)
			}
		}
	}
	for i := 0; i < len(found); i++ {
		if decl := found[i]; !decl.HasDefaults {
			decl.HasDefaults, found = true, append(found, holders[decl]...)
		}
	}
}

func (b *builder) defaultOf(field *Field) load.JSON {
	if field.Type == nil || field.Type.Form != Optional && field.Type.Form != Nullable {
		return ""
	}
	always := field.Schemas[:field.always]
	for _, s := range facts.Closure(always...) {
		if s.Default != "" && !slices.ContainsFunc(always, func(each *load.Schema) bool { return !b.Accepts(each, s.Default) }) {
			return s.Default
		}
	}
	return ""
}

// Fields returns the fields of a struct, and nil for any other type.
func (d *Decl) Fields() []*Field {
	if d.Struct == nil {
		return nil
	}
	return d.Struct.Fields
}

// holds returns the types that d refers to, without their containers and wrappers.
func (d *Decl) holds() (inner []*Type) {
	types := []*Type{d.Underlying}
	if d.Union != nil {
		types = d.Union.Variants
	}
	if d.Struct != nil {
		for _, field := range d.Struct.Fields {
			types = append(types, field.Type)
		}
		for _, group := range d.Struct.Groups {
			types = append(types, group.Elem)
		}
	}
	for _, t := range types {
		if t != nil {
			inner = append(inner, t.leaf())
		}
	}
	return inner
}

// HasDefaults tells whether ApplyDefaults has anything to do inside t.
func (t *Type) HasDefaults() bool {
	leaf := t.leaf()
	return leaf.Defaults || leaf.Decl != nil && leaf.Decl.HasDefaults
}

// findCycles maps types that hold each other, at any depth, to the same one of
// them. It is Kosaraju's algorithm for strongly connected components.
func findCycles(decls []*Decl, holders map[*Decl][]*Decl) map[*Decl]*Decl {
	var finished []*Decl
	seen, cycles := map[*Decl]bool{}, map[*Decl]*Decl{}
	var descend func(*Decl)
	descend = func(decl *Decl) {
		if decl != nil && !seen[decl] {
			seen[decl] = true
			for _, inner := range decl.holds() {
				descend(inner.Decl)
			}
			finished = append(finished, decl)
		}
	}
	for _, decl := range decls {
		descend(decl)
	}
	for _, first := range slices.Backward(finished) {
		for queue := []*Decl{first}; len(queue) > 0; queue = queue[1:] {
			if decl := queue[0]; cycles[decl] == nil {
				cycles[decl], queue = first, append(queue, holders[decl]...)
			}
		}
	}
	return cycles
}
