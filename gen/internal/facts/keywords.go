package facts

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Trivial tells whether s is nil or plainly accepts everything.
func (f *Facts) Trivial(s *load.Schema) bool {
	return s == nil || remember(f.trivial, s, func(s *load.Schema) bool {
		return !HasOwnRules(s) && !slices.ContainsFunc(Conjuncts(s), func(c *load.Schema) bool { return !f.Trivial(c) })
	})
}

// Forwarded returns the one schema that s does nothing but refer to, or nil.
func Forwarded(s *load.Schema) *load.Schema {
	if conjuncts := Conjuncts(s); len(conjuncts) == 1 && !HasOwnRules(s) {
		return conjuncts[0]
	}
	return nil
}

// OnlyValues returns the values of s if to be one of them is all that it asks.
func OnlyValues(s *load.Schema) []Literal {
	values := OwnValues(s)
	rest := *s
	rest.Enum, rest.Const, rest.Types = nil, "", nil
	if HasOwnRules(&rest) || len(Conjuncts(s)) > 0 || KindsOf(values)&^TypeKinds(s) != 0 || s.Enum != nil && s.Const != "" {
		return nil
	}
	return values
}

// HasOwnRules tells whether s asks anything besides what its conjuncts do.
func HasOwnRules(s *load.Schema) bool {
	return s.False || TypeKinds(s) != jsonrt.KindAny || s.Enum != nil || s.Const != "" ||
		s.AnyOf != nil || s.OneOf != nil || s.Not != nil || s.If != nil ||
		HasNumberRules(s) || HasStringRules(s) || hasArrayRules(s) || hasObjectRules(s)
}

// HasNumberRules tells whether s itself has a keyword about numbers.
func HasNumberRules(s *load.Schema) bool {
	return s.Minimum != "" || s.Maximum != "" || s.ExclusiveMinimum != "" || s.ExclusiveMaximum != "" || s.MultipleOf != ""
}

// HasStringRules tells whether s itself has a keyword about strings.
func HasStringRules(s *load.Schema) bool {
	return s.MinLength != nil || s.MaxLength != nil || s.Pattern != nil || s.AssertFormat && s.Format != ""
}

func hasArrayRules(s *load.Schema) bool {
	return s.MinItems != nil || s.MaxItems != nil || s.UniqueItems || len(s.PrefixItems) > 0 ||
		s.Items != nil || s.Contains != nil || s.UnevaluatedItems != nil
}

func hasObjectRules(s *load.Schema) bool {
	return s.MinProperties != nil || s.MaxProperties != nil || s.PropertyNames != nil ||
		s.AdditionalProperties != nil || s.UnevaluatedProperties != nil ||
		len(s.Properties)+len(s.PatternProperties)+len(s.Required)+len(s.DependentRequired)+len(s.DependentSchemas) > 0
}

// Closure returns the schemas and all that always apply along with them, each
// once, outermost first.
func Closure(schemas ...*load.Schema) []*load.Schema { return closure(schemas, false) }

// BaseFirst is like [Closure], in the order in which people read schemas: what
// one extends comes before what it adds.
func BaseFirst(schemas ...*load.Schema) []*load.Schema { return closure(schemas, true) }

func closure(schemas []*load.Schema, baseFirst bool) (ordered []*load.Schema) {
	seen := map[*load.Schema]bool{}
	var visit func([]*load.Schema)
	visit = func(schemas []*load.Schema) {
		for _, s := range schemas {
			if seen[s] {
				continue
			}
			seen[s] = true
			if !baseFirst {
				ordered = append(ordered, s)
			}
			visit(s.Refs)
			visit(s.AllOf)
			if baseFirst {
				ordered = append(ordered, s)
			}
		}
	}
	visit(schemas)
	return ordered
}

// Conditionals returns the schemas that apply along with s only for some values,
// the branches of unions apart.
func Conditionals(s *load.Schema) (conditionals []*load.Schema) {
	for _, branch := range []*load.Schema{s.Then, s.Else} {
		if branch != nil && s.If != nil {
			conditionals = append(conditionals, branch)
		}
	}
	for _, dependent := range s.DependentSchemas {
		conditionals = append(conditionals, dependent.Schema)
	}
	return conditionals
}
