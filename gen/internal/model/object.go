package model

import (
	"cmp"
	"slices"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// member gathers what the schemas of an object say of one name.
type member struct {
	name     string
	required bool
	// always and sometimes are its schemas: those of branches apply only sometimes.
	always, sometimes []*load.Schema
}

// memberGroup is the undeclared members that share a schema.
type memberGroup struct {
	patterns []load.Member
	values   term
}

func (b *builder) object(s *slot, t term) *Type {
	if values := b.mapElement(t); values != nil {
		return &Type{Form: Map, Elem: b.element(values, b.nameIn(s)+"Value")}
	}
	return b.structure(s, t, false)
}

// mapElement returns the values of an object that a map holds best, else nil.
func (b *builder) mapElement(t term) []term {
	if groups := b.groups(t); !b.KeepOrder && len(groups) == 1 && len(b.members(t)) == 0 {
		return []term{groups[0].values}
	}
	return nil
}

func (b *builder) structure(s *slot, t term, holdsOthers bool) *Type {
	decl := b.declOf(s)
	decl.Struct = &Struct{}
	b.pending = append(b.pending, func() {
		groups := b.groups(t)
		for _, m := range b.members(t) {
			if m.always == nil && groups == nil {
				continue // a branch declares it, but the object allows no such member
			}
			if field := b.field(m, decl.wish); field != nil {
				decl.Struct.Fields = append(decl.Struct.Fields, field)
			}
		}
		for _, group := range groups {
			elem := b.element([]term{group.values}, decl.wish+"Value")
			decl.Struct.Groups = append(decl.Struct.Groups, &Group{Patterns: group.patterns, Elem: elem})
		}
		b.nameFields(decl.Struct, holdsOthers)
	})
	return decl.named()
}

func (b *builder) members(t term) (members []*member) {
	byName := map[string]*member{}
	get := func(name string) *member {
		if byName[name] == nil {
			byName[name] = &member{name: name}
			members = append(members, byName[name])
		}
		return byName[name]
	}
	for _, s := range facts.BaseFirst(t.roots...) {
		for _, property := range s.Properties {
			m := get(property.Name)
			m.always = slices.Insert(m.always, 0, property.Schema)
		}
	}
	for _, s := range b.branchesOf(t) {
		for _, property := range s.Properties {
			if b.facts.Kinds(property.Schema) != 0 {
				m := get(property.Name)
				m.sometimes = append(m.sometimes, property.Schema)
			}
		}
	}
	for _, s := range t.schemas {
		for _, name := range s.Required {
			if m := byName[name]; m != nil {
				m.required = true
			}
		}
	}
	return members
}

// branchesOf returns the schemas that apply to only some objects of t.
func (b *builder) branchesOf(t term) (branches []*load.Schema) {
	seen := map[*load.Schema]bool{}
	for _, s := range t.schemas {
		seen[s] = true
	}
	var visit func([]*load.Schema)
	visit = func(schemas []*load.Schema) {
		for _, s := range schemas {
			if !seen[s] && b.facts.Kinds(s)&jsonrt.KindObject != 0 {
				seen[s], branches = true, append(branches, s)
				visit(slices.Concat(s.Refs, s.AllOf, s.OneOf, s.AnyOf, facts.Conditionals(s)))
			}
		}
	}
	for _, u := range t.open() {
		visit(u.branches())
	}
	for _, s := range t.schemas {
		visit(facts.Conditionals(s))
	}
	b.work += len(branches)
	return branches
}

// field returns nil for a member that no valid object has.
func (b *builder) field(m *member, structName string) *Field {
	field := &Field{Member: m.name, Schemas: slices.Concat(m.always, m.sometimes), always: len(m.always)}
	base := b.term(jsonrt.KindAny, m.always...)
	if base.kinds == 0 {
		return nil
	}
	if values := b.values(base); m.required && len(values) == 1 && base.custom() == nil {
		field.Const = values[0]
		return field
	}
	terms := b.detailed(base, m.sometimes)
	if terms != nil && m.always == nil {
		for _, t := range terms {
			field.Guards = append(field.Guards, t.guards...)
		}
	} else {
		terms = append(terms, base)
	}
	if len(terms) == 1 {
		terms[0].guards = nil
	}
	typ, nullable := b.hold(terms, site{name: structName + b.fieldWords(field)})
	switch required := m.required && field.Guards == nil; {
	case nullable && required:
		field.Type = &Type{Form: OrNull, Elem: typ}
	case nullable:
		field.Type = &Type{Form: Nullable, Elem: typ}
	case required:
		field.Type = typ
	default:
		field.Type = &Type{Form: Optional, Elem: typ}
	}
	return field
}

// detailed returns a term for each branch that says what a member holds, if
// the object itself does not.
func (b *builder) detailed(base term, branches []*load.Schema) (terms []term) {
	if len(branches) == 0 || b.shapeKey(base) != "" || !base.loose && base.kinds&containers == 0 {
		return nil
	}
	seen := map[*load.Schema]bool{}
	for _, branch := range branches {
		target := cmp.Or(facts.Forwarded(branch), branch)
		t := b.with(base, branch)
		if !seen[target] && t.kinds != 0 && (b.shapeKey(t) != "" || base.loose && b.meantKinds(t) != 0) {
			seen[target], t.guards = true, []*load.Schema{branch}
			terms = append(terms, t)
		}
	}
	return terms
}

// groups divides the undeclared members. It is nil if there can be none.
func (b *builder) groups(t term) (groups []memberGroup) {
	var rest []*load.Schema
	for _, s := range facts.BaseFirst(t.roots...) {
		for _, pattern := range s.PatternProperties {
			values := b.term(jsonrt.KindAny, pattern.Schema)
			if values.kinds == 0 {
				continue
			}
			same := slices.IndexFunc(groups, func(g memberGroup) bool { return b.sameType(g.values, values) })
			if same < 0 {
				same, groups = len(groups), append(groups, memberGroup{values: values})
			}
			groups[same].patterns = append(groups[same].patterns, pattern)
		}
		if s.AdditionalProperties != nil {
			rest = append(rest, s.AdditionalProperties)
		}
	}
	if rest == nil {
		rest = unevaluated(t, func(s *load.Schema) *load.Schema { return s.UnevaluatedProperties })
	}
	values := b.term(jsonrt.KindAny, rest...)
	if last := len(groups) - 1; last >= 0 && (values.kinds == 0 || b.sameType(groups[last].values, values)) {
		groups[last].patterns = nil // it takes all that is left
	} else if values.kinds != 0 {
		groups = append(groups, memberGroup{values: values})
	}
	return groups
}

func (b *builder) sameType(x, y term) bool {
	return b.typeKey(x) == b.typeKey(y) && b.definition(x, nil) == b.definition(y, nil)
}

// unevaluated returns the outermost unevaluated keyword of t, if it surely
// applies to everything that the schemas of t do not declare.
func unevaluated(t term, keyword func(*load.Schema) *load.Schema) []*load.Schema {
	var found []*load.Schema
	for _, s := range t.schemas {
		if evaluatesSometimes(s) {
			return nil
		}
		if keyword(s) != nil {
			found = append(found, keyword(s))
		}
	}
	if len(found) != 1 || t.open() != nil {
		return nil
	}
	return found
}

// evaluatesSometimes tells whether s may evaluate members or items that no
// schema of its term declares, even when all unions are decided.
func evaluatesSometimes(s *load.Schema) bool {
	return s.AnyOf != nil || s.If != nil || s.DependentSchemas != nil || s.Contains != nil
}
