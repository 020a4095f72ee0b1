package checks

import (
	"cmp"
	"slices"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/formats"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// steps lists the tests of s, the cheap ones first.
func (b *Builder) steps(s *load.Schema) []Step {
	at := LocationOf(s)
	if s.False {
		return []Step{keyword(doc.Reject, at)}
	}
	steps := b.valueSteps(s, at)
	// A value of another kind has already failed on its type.
	kinds := facts.TypeKinds(s)
	if kinds&jsonrt.KindNumber != 0 {
		steps = append(steps, numberSteps(s, at)...)
	}
	if kinds&jsonrt.KindString != 0 {
		steps = append(steps, b.stringSteps(s, at)...)
	}
	if kinds&jsonrt.KindArray != 0 {
		steps = append(steps, b.arraySteps(s, at)...)
	}
	if kinds&jsonrt.KindObject != 0 {
		steps = append(steps, b.objectSteps(s, at)...)
	}
	return slices.Concat(steps, b.calls(facts.Conjuncts(s)...), b.logicSteps(s, at), b.unevaluatedSteps(s))
}

func (b *Builder) valueSteps(s *load.Schema, at Location) (steps []Step) {
	kinds, values := facts.TypeKinds(s), facts.OwnValues(s)
	if implied := values != nil && facts.KindsOf(values)&^kinds == 0; kinds != jsonrt.KindAny && !implied {
		steps = append(steps, keyword(doc.Type, kinds, at))
	}
	if s.Const != "" {
		if value := values[0]; value.Kind == jsonrt.KindString {
			steps = append(steps, keyword(doc.ConstString, value.Text, at))
		} else {
			steps = append(steps, keyword(doc.Const, value.JSON, at))
		}
	}
	if s.Enum != nil {
		steps = append(steps, keyword(doc.Enum, b.enum(s, facts.EnumValues(s)), at+"/enum"))
	}
	return steps
}

func numberSteps(s *load.Schema, at Location) (steps []Step) {
	add := func(method any, limit load.JSON) {
		if limit != "" {
			steps = append(steps, keyword(method, string(limit), at))
		}
	}
	add(doc.Minimum, s.Minimum)
	add(doc.ExclusiveMinimum, s.ExclusiveMinimum)
	add(doc.Maximum, s.Maximum)
	add(doc.ExclusiveMaximum, s.ExclusiveMaximum)
	add(doc.MultipleOf, s.MultipleOf)
	return steps
}

func countSteps(at Location, atLeast any, least *int, atMost any, most *int) (steps []Step) {
	if least != nil && *least > 0 {
		steps = append(steps, keyword(atLeast, *least, at))
	}
	if most != nil {
		steps = append(steps, keyword(atMost, *most, at))
	}
	return steps
}

func (b *Builder) stringSteps(s *load.Schema, at Location) []Step {
	steps := countSteps(at, doc.MinLength, s.MinLength, doc.MaxLength, s.MaxLength)
	if format, known := formats.Lookup(s.Format); known && s.AssertFormat {
		steps = append(steps, keyword(doc.Format, s.Format, format, at))
	}
	if s.Pattern != nil {
		steps = append(steps, keyword(doc.Pattern, b.Pattern(s, *s.Pattern), at))
	}
	return steps
}

func (b *Builder) arraySteps(s *load.Schema, at Location) []Step {
	steps := countSteps(at, doc.MinItems, s.MinItems, doc.MaxItems, s.MaxItems)
	items := Items{Prefix: b.each(s.PrefixItems), Rest: b.For(s.Items)}
	if cmp.Or(cmp.Or(items.Prefix...), items.Rest) != nil {
		steps = append(steps, items)
	}
	if s.Contains != nil {
		least, most := *cmp.Or(s.MinContains, new(1)), *cmp.Or(s.MaxContains, new(-1))
		steps = append(steps, keyword(doc.Contains, b.For(s.Contains), least, most, at))
	}
	if s.UniqueItems {
		steps = append(steps, keyword(doc.UniqueItems, at))
	}
	return steps
}

func (b *Builder) objectSteps(s *load.Schema, at Location) []Step {
	steps := countSteps(at, doc.MinProperties, s.MinProperties, doc.MaxProperties, s.MaxProperties)
	if members := b.members(s, at); members != nil {
		steps = append(steps, members)
	}
	for _, dependency := range s.DependentRequired {
		if len(dependency.Required) > 0 {
			place := at + Location("/"+cmp.Or(s.OldKeywords["dependentRequired"], "dependentRequired")+
				"/"+jsonrt.EscapeStep(dependency.Name))
			steps = append(steps, keyword(doc.DependentRequired, dependency.Name, place, dependency.Required))
		}
	}
	for _, dependent := range s.DependentSchemas {
		if check := b.For(dependent.Schema); check != nil {
			steps = append(steps, keyword(doc.DependentSchema, dependent.Name, check))
		}
	}
	return steps
}

func (b *Builder) members(s *load.Schema, at Location) Step {
	members := Members{Rest: b.For(s.AdditionalProperties), Names: b.For(s.PropertyNames)}
	loops := members.Rest != nil || members.Names != nil
	var required []string
	isRequired, declared := map[string]bool{}, map[string]bool{}
	for _, name := range s.Required {
		if !isRequired[name] {
			isRequired[name], required = true, append(required, name)
		}
	}
	for _, property := range s.Properties {
		named := NamedMember{property.Name, isRequired[property.Name], true, b.For(property.Schema)}
		declared[property.Name], loops = true, loops || named.Check != nil
		if named.Check != nil || named.Required || members.Rest != nil {
			members.Named = append(members.Named, named)
		}
	}
	for _, name := range required {
		if !declared[name] {
			members.Named = append(members.Named, NamedMember{Name: name, Required: true})
		}
	}
	for _, property := range s.PatternProperties {
		if check := b.For(property.Schema); check != nil || members.Rest != nil {
			members.Patterns, loops = append(members.Patterns, PatternMember{b.Pattern(s, property.Name), check}), true
		}
	}
	if required != nil {
		members.Missing = keyword(doc.Required, at, required)
	}
	if !loops {
		return members.Missing
	}
	return members
}
