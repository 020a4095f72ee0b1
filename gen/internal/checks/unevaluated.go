package checks

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

type marksKey struct {
	schema *load.Schema
	kind   jsonrt.Kind
}

// evaluated is what a schema evaluates of an object or an array.
type evaluated struct {
	all      bool
	names    []string
	patterns []*Pattern
	items    int
	// conditional marks what depends on the value.
	conditional []Step
}

func (b *Builder) unevaluatedSteps(s *load.Schema) (steps []Step) {
	for _, kind := range []jsonrt.Kind{jsonrt.KindObject, jsonrt.KindArray} {
		rest := b.For(unevaluatedOf(s, kind))
		if rest == nil {
			continue
		}
		switch e := b.evaluated(s, kind, s); {
		case e.all:
		case e.conditional != nil:
			steps = append(steps, keyword(doc.Unevaluated, kind, e.marker(s), rest))
		case kind == jsonrt.KindArray:
			steps = append(steps, Items{Prefix: make([]*Func, e.items), Rest: rest})
		default:
			members := Members{Rest: rest}
			for _, name := range e.names {
				members.Named = append(members.Named, NamedMember{Name: name, Declared: true})
			}
			for _, pattern := range e.patterns {
				members.Patterns = append(members.Patterns, PatternMember{Pattern: pattern})
			}
			steps = append(steps, members)
		}
	}
	return steps
}

func unevaluatedOf(s *load.Schema, kind jsonrt.Kind) *load.Schema {
	if kind == jsonrt.KindObject {
		return s.UnevaluatedProperties
	}
	return s.UnevaluatedItems
}

// evaluated leaves out the unevaluated keyword of asking, which is the one being compiled.
func (b *Builder) evaluated(root *load.Schema, kind jsonrt.Kind, asking *load.Schema) (e evaluated) {
	for _, s := range facts.Closure(root) {
		e.all = e.all || s != asking && unevaluatedOf(s, kind) != nil
		if kind == jsonrt.KindObject {
			b.addMembers(&e, s)
		} else {
			b.addItems(&e, s)
		}
		for _, branch := range slices.Concat(s.AnyOf, s.OneOf) {
			if mark := b.marker(branch, kind); mark != nil {
				e.conditional = append(e.conditional, keyword(doc.If, b.For(branch), mark, (*Func)(nil)))
			}
		}
		if s.If != nil {
			then := evaluated{conditional: nonNilCalls(b.marker(s.If, kind), b.marker(s.Then, kind))}.marker(s.If)
			if otherwise := b.marker(s.Else, kind); then != nil || otherwise != nil {
				e.conditional = append(e.conditional, keyword(doc.If, b.For(s.If), then, otherwise))
			}
		}
	}
	e.names = slices.Compact(slices.Sorted(slices.Values(e.names)))
	return e
}

func (b *Builder) addMembers(e *evaluated, s *load.Schema) {
	e.all = e.all || s.AdditionalProperties != nil
	for _, property := range s.Properties {
		e.names = append(e.names, property.Name)
	}
	for _, property := range s.PatternProperties {
		e.patterns = append(e.patterns, b.Pattern(s, property.Name))
	}
	for _, dependent := range s.DependentSchemas {
		if mark := b.marker(dependent.Schema, jsonrt.KindObject); mark != nil {
			e.conditional = append(e.conditional, keyword(doc.DependentSchema, dependent.Name, mark))
		}
	}
}

func (b *Builder) addItems(e *evaluated, s *load.Schema) {
	e.all = e.all || s.Items != nil
	e.items = max(e.items, len(s.PrefixItems))
	if s.Contains != nil && s.ContainsEvaluates {
		e.conditional = append(e.conditional, keyword(doc.MarkPassing, b.For(s.Contains)))
	}
}

// marker returns a function that marks what s evaluates, or nil if that is nothing.
func (b *Builder) marker(s *load.Schema, kind jsonrt.Kind) *Func {
	if s == nil {
		return nil
	}
	f, built := b.marks[marksKey{s, kind}]
	if !built {
		f = b.evaluated(s, kind, nil).marker(s)
		b.marks[marksKey{s, kind}] = f
	}
	return f.use()
}

func (e evaluated) marker(s *load.Schema) *Func {
	var steps []Step
	if e.names != nil {
		steps = append(steps, keyword(doc.MarkNames, e.names))
	}
	for _, pattern := range e.patterns {
		steps = append(steps, keyword(doc.MarkMatching, pattern))
	}
	if e.items > 0 {
		steps = append(steps, keyword(doc.MarkFirst, e.items))
	}
	if steps = append(steps, e.conditional...); e.all {
		steps = []Step{keyword(doc.MarkAll)}
	}
	if steps == nil {
		return nil
	}
	f := &Func{Schema: s, Marks: true}
	f.finish(steps)
	return f
}

func nonNilCalls(funcs ...*Func) (steps []Step) {
	for _, f := range funcs {
		if f != nil {
			steps = append(steps, Call{f})
		}
	}
	return steps
}
