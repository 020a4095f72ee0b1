// Package facts works out what must be true of every value that a schema
// accepts. Checks use it to skip branches, and the model to choose types.
package facts

import (
	"maps"
	"slices"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Facts remembers its answers. The zero value is not ready; use [New].
type Facts struct {
	kinds      map[*load.Schema]jsonrt.Kind
	valueKinds map[*load.Schema]jsonrt.Kind
	trivial    map[*load.Schema]bool
	values     map[*load.Schema][]Literal
	objects    map[*load.Schema]Object
}

// New returns an empty Facts.
func New() *Facts {
	return &Facts{
		kinds:      map[*load.Schema]jsonrt.Kind{},
		valueKinds: map[*load.Schema]jsonrt.Kind{},
		trivial:    map[*load.Schema]bool{},
		values:     map[*load.Schema][]Literal{},
		objects:    map[*load.Schema]Object{},
	}
}

func remember[T any](known map[*load.Schema]T, s *load.Schema, work func(*load.Schema) T) T {
	answer, ok := known[s]
	if !ok {
		answer = work(s)
		known[s] = answer
	}
	return answer
}

// Conjuncts returns the schemas that always apply along with s.
func Conjuncts(s *load.Schema) []*load.Schema { return slices.Concat(s.Refs, s.AllOf) }

// Unions returns the branches of the oneOf and the anyOf that s has.
func Unions(s *load.Schema) (unions [][]*load.Schema) {
	for _, branches := range [][]*load.Schema{s.OneOf, s.AnyOf} {
		if len(branches) > 0 {
			unions = append(unions, branches)
		}
	}
	return unions
}

var kindsByType = map[string]jsonrt.Kind{
	"object": jsonrt.KindObject, "array": jsonrt.KindArray, "string": jsonrt.KindString,
	"integer": jsonrt.KindInteger, "number": jsonrt.KindNumber, "boolean": jsonrt.KindBoolean, "null": jsonrt.KindNull,
}

// TypeKinds returns the kinds that the type keyword of s allows.
func TypeKinds(s *load.Schema) (kinds jsonrt.Kind) {
	if s.Types == nil {
		return jsonrt.KindAny
	}
	for _, name := range s.Types {
		kinds |= kindsByType[name]
	}
	return kinds
}

// Kinds returns a set that holds the kind of every valid value.
func (f *Facts) Kinds(s *load.Schema) jsonrt.Kind {
	return remember(f.kinds, s, func(s *load.Schema) jsonrt.Kind {
		if s.False || s.Not != nil && f.Trivial(s.Not) {
			return 0
		}
		kinds := TypeKinds(s)
		if values := OwnValues(s); values != nil {
			kinds &= KindsOf(values)
		}
		for _, conjunct := range Conjuncts(s) {
			kinds &= f.Kinds(conjunct)
		}
		unions := Unions(s)
		if s.If != nil && s.Then != nil && s.Else != nil {
			unions = append(unions, []*load.Schema{s.Then, s.Else})
		}
		for _, branches := range unions {
			var either jsonrt.Kind
			for _, branch := range branches {
				either |= f.Kinds(branch)
			}
			kinds &= either
		}
		return kinds
	})
}

// Values returns a list that holds every valid value, or nil if none is known.
func (f *Facts) Values(s *load.Schema) []Literal {
	return remember(f.values, s, func(s *load.Schema) []Literal {
		if values := OwnValues(s); values != nil {
			return values
		}
		for _, conjunct := range Conjuncts(s) {
			if values := f.Values(conjunct); values != nil {
				return values
			}
		}
		for _, branches := range Unions(s) {
			if slices.ContainsFunc(branches, func(branch *load.Schema) bool { return f.Values(branch) == nil }) {
				continue
			}
			either := []Literal{}
			for _, branch := range branches {
				either = append(either, f.Values(branch)...)
			}
			return Distinct(either)
		}
		return nil
	})
}

// ValueKinds returns the kinds that occur among the Values of s.
func (f *Facts) ValueKinds(s *load.Schema) jsonrt.Kind {
	return remember(f.valueKinds, s, func(s *load.Schema) jsonrt.Kind { return KindsOf(f.Values(s)) })
}

// Object holds what is true of every valid object.
type Object struct {
	// Tags lists the values that a member must be one of, if it is present.
	Tags     map[string][]Literal
	Required map[string]bool
}

// Object returns what is true of the objects that all the schemas accept.
func (f *Facts) Object(schemas ...*load.Schema) Object {
	all := Object{Tags: map[string][]Literal{}, Required: map[string]bool{}}
	for _, s := range schemas {
		all.add(remember(f.objects, s, f.object))
	}
	return all
}

func (f *Facts) object(s *load.Schema) Object {
	all := f.Object(Conjuncts(s)...)
	own := Object{Tags: map[string][]Literal{}, Required: map[string]bool{}}
	for _, name := range s.Required {
		own.Required[name] = true
	}
	for _, property := range s.Properties {
		if values := f.Values(property.Schema); len(values) > 0 && !slices.ContainsFunc(values, hasNoTag) {
			own.Tags[property.Name] = values
		}
	}
	all.add(own)
	for _, branches := range Unions(s) {
		either := f.Object(branches[0])
		for _, branch := range branches[1:] {
			either.widen(remember(f.objects, branch, f.object))
		}
		all.add(either)
	}
	return all
}

func hasNoTag(value Literal) bool { return value.Tag == jsonrt.NoTag }

func (o Object) add(other Object) {
	maps.Copy(o.Required, other.Required)
	for name, values := range other.Tags {
		if known, ok := o.Tags[name]; !ok || len(values) < len(known) {
			o.Tags[name] = values
		}
	}
}

func (o Object) widen(other Object) {
	maps.DeleteFunc(o.Required, func(name string, _ bool) bool { return !other.Required[name] })
	for name, values := range o.Tags {
		if more, ok := other.Tags[name]; ok {
			o.Tags[name] = Distinct(slices.Concat(values, more))
		} else {
			delete(o.Tags, name)
		}
	}
}
