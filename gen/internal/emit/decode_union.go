package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/model"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// decodeUnion narrows the options by kind, then by tag, and checks only those that are left.
func (e *emitter) decodeUnion(decl *model.Decl) code {
	options := decl.Union.Options
	branches := make([]facts.Branch, len(options))
	for i, option := range options {
		branches[i] = option.Branch
	}
	kindCases := facts.Dispatch(branches)
	var cases code
	for i, c := range kindCases {
		body := e.decodeByTag(decl, c)
		switch {
		case len(kindCases) == 1:
			return body
		case i == len(kindCases)-1:
			cases = append(cases, jen.Default().Block(body...))
		default:
			cases = append(cases, jen.Case(e.is(id("x"), c.Kinds)).Block(body...))
		}
	}
	return code{jen.Switch().Block(cases...)}
}

func (e *emitter) decodeByTag(decl *model.Decl, c facts.KindCase) code {
	if c.Tag == nil {
		return e.decodeAmong(decl, c.Branches)
	}
	var cases code
	for _, tagCase := range c.Tag.Cases {
		cases = append(cases, jen.Case(wrapped(texts(tagCase.Values))...).Block(e.decodeAmong(decl, tagCase.Branches)...))
	}
	if c.Tag.Others != nil {
		cases = append(cases, jen.Default().Block(e.decodeAmong(decl, c.Tag.Others)...))
	}
	return code{jen.Switch(call("d", "Tag", id("x"), text(c.Tag.Name))).Block(cases...)}
}

func (e *emitter) decodeAmong(decl *model.Decl, indexes []int) code {
	union, x := decl.Union, id("x")
	decodeVariant := func(variant int) code {
		return e.decodeThen(variantType(union.Variants[variant]), x, func(value jen.Code) jen.Code {
			return assign(self.dot("Value"), value)
		})
	}
	var variants []int
	positions := map[int]code{}
	for position, index := range indexes {
		variant := union.Options[index].Variant
		if positions[variant] == nil {
			variants = append(variants, variant)
		}
		positions[variant] = append(positions[variant], jen.Lit(position))
	}
	if len(variants) == 1 {
		return decodeVariant(variants[0])
	}
	args := code{x}
	for _, index := range indexes {
		args = append(args, jen.Line().Add(e.candidate(decl, &union.Options[index])))
	}
	var cases code
	for _, variant := range variants {
		cases = append(cases, jen.Case(positions[variant]...).Block(decodeVariant(variant)...))
	}
	return code{jen.Switch(call("d", "Choose", args...)).Block(cases...)}
}

func (e *emitter) candidate(decl *model.Decl, option *model.Option) jen.Code {
	check, known := e.guards[option]
	if !known {
		schema := decl.Schema
		if option.Guards != nil {
			schema = option.Guards[0]
		}
		check = e.checks.Either(schema, jsonrt.KindAny, option.Guards)
		e.guards[option] = check
	}
	fields := code{id("Check").Op(":").Add(e.checkValue(check))}
	if option.Declared != nil {
		fields = append(fields, id("Declared").Op(":").Add(call("d", "Declared", wrapped(append(code{id("x")}, texts(option.Declared)...))...)))
	}
	return e.rt("Candidate").Values(fields...)
}
