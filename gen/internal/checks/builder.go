package checks

import (
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/pattern"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// doc shortens the method expressions that name keywords.
type doc = *jsonrt.Doc

func keyword(method any, args ...any) Keyword { return Keyword{method, args} }

// Builder makes the functions of one run, each once.
type Builder struct {
	facts    *facts.Facts
	funcs    map[*load.Schema]*Func
	marks    map[marksKey]*Func
	patterns map[string]*Pattern
	enums    map[string]*Enum
	errors   load.Diagnostics
}

// NewBuilder returns a Builder with no functions yet.
func NewBuilder(f *facts.Facts) *Builder {
	return &Builder{
		facts: f, funcs: map[*load.Schema]*Func{}, marks: map[marksKey]*Func{},
		patterns: map[string]*Pattern{}, enums: map[string]*Enum{},
	}
}

// Err reports the patterns that could not be compiled.
func (b *Builder) Err() error {
	if b.errors == nil {
		return nil
	}
	return b.errors
}

// For returns the check of s, which is nil if there is nothing to test.
func (b *Builder) For(s *load.Schema) *Func {
	if b.facts.Trivial(s) {
		return nil
	}
	if target := facts.Forwarded(s); target != nil {
		return b.For(target)
	}
	f := b.funcs[s]
	if f == nil {
		f = &Func{Schema: s, building: true}
		b.funcs[s] = f
		f.finish(b.steps(s))
	} else if f.building {
		f.Once = true // every cycle passes through one such function
	}
	if len(f.Steps) == 0 && !f.building {
		return nil
	}
	return f.use()
}

// Either returns a check, named after s, that a value is of the kinds and that
// it passes all the schemas of at least one of the lists.
func (b *Builder) Either(s *load.Schema, kinds jsonrt.Kind, lists ...[]*load.Schema) *Func {
	var branches []*Func
	var possible jsonrt.Kind
	for _, schemas := range lists {
		var steps []Step
		allowed := jsonrt.KindAny
		for _, each := range schemas {
			steps = append(steps, b.calls(each)...)
			allowed &= b.facts.Kinds(each)
		}
		branches, possible = append(branches, all(s, steps)), possible|allowed
	}
	var steps []Step
	if possible&^kinds != 0 {
		steps = append(steps, keyword(doc.Type, kinds, LocationOf(s)))
	}
	if !slices.Contains(branches, nil) {
		steps = append(steps, choice(doc.AnyOf, LocationOf(s), branches))
	}
	return all(s, steps)
}

func all(s *load.Schema, steps []Step) *Func {
	if len(steps) == 0 {
		return nil
	}
	if call, ok := steps[0].(Call); ok && len(steps) == 1 {
		return call.Func
	}
	f := &Func{Schema: s}
	f.finish(steps)
	return f.use()
}

func (b *Builder) calls(schemas ...*load.Schema) (steps []Step) {
	for _, s := range schemas {
		if f := b.For(s); f != nil {
			steps = append(steps, Call{f})
		}
	}
	return steps
}

func (b *Builder) each(schemas []*load.Schema) []*Func {
	funcs := make([]*Func, len(schemas))
	for i, s := range schemas {
		funcs[i] = b.For(s)
	}
	return funcs
}

// Pattern returns the compiled form of a pattern that s holds.
func (b *Builder) Pattern(s *load.Schema, source string) *Pattern {
	if b.patterns[source] == nil {
		compiled, err := pattern.Compile(source)
		if err != nil {
			b.errors = append(b.errors, load.Diagnostic{Position: s.Position, Message: err.Error()})
		}
		b.patterns[source] = &Pattern{Schema: s, Source: source, Compiled: compiled}
	}
	return b.patterns[source]
}

func (b *Builder) enum(s *load.Schema, values []facts.Literal) *Enum {
	table := jsonrt.Enum{Strings: facts.Texts(values)}
	slices.SortFunc(table.Strings, jsonrt.CompareEnumStrings)
	var key strings.Builder
	for _, value := range facts.Distinct(values) {
		key.WriteString(value.JSON + ",")
		if value.Kind != jsonrt.KindString {
			table.Others = append(table.Others, value.JSON)
		}
	}
	if b.enums[key.String()] == nil {
		b.enums[key.String()] = &Enum{Schema: s, Values: table}
	}
	return b.enums[key.String()]
}
