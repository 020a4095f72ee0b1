package checks

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func (b *Builder) logicSteps(s *load.Schema, at Location) (steps []Step) {
	if s.AnyOf != nil {
		steps = append(steps, b.union(s, doc.AnyOf, at+"/anyOf", s.AnyOf))
	}
	if s.OneOf != nil {
		steps = append(steps, b.union(s, doc.OneOf, at+"/oneOf", s.OneOf))
	}
	if s.Not != nil {
		steps = append(steps, keyword(doc.Not, b.For(s.Not), at+"/not"))
	}
	if s.If != nil && (!b.facts.Trivial(s.Then) || !b.facts.Trivial(s.Else)) {
		steps = append(steps, keyword(doc.If, b.For(s.If), b.For(s.Then), b.For(s.Else)))
	}
	// A union may come down to one branch that accepts everything.
	return slices.DeleteFunc(steps, func(step Step) bool {
		call, ok := step.(Call)
		return ok && call.Func == nil
	})
}

// union tries only the branches that the value's kind and tag leave open.
// Where one is left it is applied directly, so its errors are the union's.
func (b *Builder) union(s *load.Schema, method any, at Location, schemas []*load.Schema) Step {
	if values := distinctStrings(schemas); values != nil {
		return keyword(doc.Enum, b.enum(s, values), at)
	}
	branches := make([]facts.Branch, len(schemas))
	for i, branch := range schemas {
		branches[i] = facts.Branch{Kinds: b.facts.Kinds(branch), Object: b.facts.Object(branch)}
	}
	among := func(indexes []int) Step {
		funcs := make([]*Func, len(indexes))
		for i, index := range indexes {
			funcs[i] = b.For(schemas[index])
		}
		return choice(method, at, funcs)
	}
	var byKind KindSwitch
	var taken jsonrt.Kind
	for _, c := range facts.Dispatch(branches) {
		taken |= c.Kinds
		if c.Tag == nil {
			byKind.Cases = append(byKind.Cases, KindCase{c.Kinds, among(c.Branches)})
		} else {
			byKind.Cases = append(byKind.Cases, KindCase{c.Kinds, tagSwitch(c.Tag, at, among)})
		}
	}
	last := len(byKind.Cases) - 1
	switch {
	case taken == 0:
		return keyword(doc.Reject, at)
	case taken != jsonrt.KindAny:
		byKind.Default = keyword(doc.RejectKind, taken, at)
	case last == 0:
		return byKind.Cases[0].Step
	default:
		byKind.Cases, byKind.Default = byKind.Cases[:last], byKind.Cases[last].Step
	}
	return byKind
}

func choice(method any, at Location, funcs []*Func) Step {
	if len(funcs) == 1 {
		return Call{funcs[0]}
	}
	return keyword(method, at, funcs)
}

func tagSwitch(tag *facts.TagSwitch, at Location, among func([]int) Step) Step {
	step := TagSwitch{Name: tag.Name}
	for _, c := range tag.Cases {
		step.Cases = append(step.Cases, TagCase{c.Values, among(c.Branches)})
	}
	if tag.Others == nil {
		step.Default = keyword(doc.RejectTag, tag.Name, at, tag.Allowed)
	} else {
		step.Default = among(tag.Others)
	}
	return step
}

// distinctStrings returns the values of a union that is an enum in all but
// name, as people write one to describe each value. Otherwise it is nil.
func distinctStrings(branches []*load.Schema) (values []facts.Literal) {
	for _, branch := range branches {
		own := facts.OnlyValues(branch)
		if facts.KindsOf(own) != jsonrt.KindString {
			return nil
		}
		values = append(values, own...)
	}
	if len(facts.Distinct(values)) != len(values) {
		return nil
	}
	return values
}
