package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/model"
)

func (e *emitter) defaultsBody(decl *model.Decl) (body code) {
	switch {
	case decl.Union != nil:
		return e.unionDefaults(decl.Union)
	case decl.Struct == nil:
		return e.applyDefaults(e.underlying(decl), decl.Underlying)
	}
	if name := decl.Struct.NonObject; name != "" {
		body = append(body, jen.If(self.dot(name).Op("!=").Lit("")).Block(jen.Return()))
	}
	for _, field := range decl.Struct.Fields {
		if field.Type == nil {
			continue
		}
		inside := e.applyDefaults(self.field(field.Name), field.Type)
		if field.Default == "" {
			body = append(body, inside...)
			continue
		}
		set := jen.If(presence(field, "==")).Block(e.setDefault(self.field(field.Name), field.Type, field.Default))
		if field.Nested {
			body = append(append(body, set), inside...)
		} else {
			body = append(append(body, inside...), set)
		}
	}
	for _, group := range decl.Struct.Groups {
		body = append(body, e.applyDefaults(self.field(group.Name), &model.Type{Form: model.Map, Elem: group.Elem})...)
	}
	return body
}

func (e *emitter) setDefault(target operand, t *model.Type, value load.JSON) jen.Code {
	var literal jen.Code
	switch t.Elem.Core().Form {
	case model.String:
		literal = text(facts.ParseLiteral(value).Text)
	case model.Bool:
		literal = jen.Lit(value == "true")
	}
	switch {
	case literal == nil || t.Form != model.Optional:
		return e.rt("Default").Call(target.address(), text(string(value)), e.decoder(t))
	case !isNative(t.Elem):
		literal = e.goType(t.Elem).Call(literal)
	}
	return assign(target.value(), jen.New(literal))
}

func (e *emitter) applyDefaults(target operand, t *model.Type) code {
	if !t.HasDefaults() {
		return nil
	}
	switch t.Form {
	case model.Optional, model.OrNull:
		return e.applyDefaults(target, t.Stored())
	case model.Nullable:
		return e.applyDefaults(target.field("Value"), t.Stored())
	case model.Pointer:
		return code{jen.If(target.value().Op("!=").Nil()).Block(e.applyDefaults(target.pointee(), t.Elem)...)}
	case model.Slice:
		return code{e.rt("UpdateItems").Call(target.value(), e.defaulter(t.Elem))}
	case model.Map:
		return code{e.rt("UpdateMembers").Call(target.value(), e.defaulter(t.Elem))}
	}
	return code{target.dot("ApplyDefaults").Call()}
}

func (e *emitter) defaulter(t *model.Type) jen.Code {
	if t.Form == model.Named {
		return jen.Parens(jen.Op("*").Id(t.Decl.Name)).Dot("ApplyDefaults")
	}
	return jen.Func().Params(id("v").Op("*").Add(e.goType(t))).Block(e.applyDefaults(self, t)...)
}

func (e *emitter) unionDefaults(union *model.Union) code {
	var cases code
	for _, variant := range union.Variants {
		if held := variantType(variant); held.HasDefaults() {
			cases = append(cases, jen.Case(e.goType(held)).Block(e.applyDefaults(operand{code: id("value")}, held)...))
		}
	}
	return code{jen.Switch(define("value", self.dot("Value").Assert(jen.Type()))).Block(cases...)}
}
