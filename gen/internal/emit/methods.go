package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/checks"
	"github.com/amfkit/amfkit/gen/internal/model"
)

// hasMethods is false for an alias, and for an inline enum that encoding/json
// reads and writes as it is.
func hasMethods(decl *model.Decl) bool {
	return !decl.Alias && (decl.Public || decl.Constants == nil || decl.Underlying.Form == model.Raw)
}

func (e *emitter) methods(decl *model.Decl, f *checks.Func) {
	name, data := decl.Name, id("data").Index().Byte()
	byValue := func(purpose string) *jen.Statement { return comment(purpose).Func().Params(id("v").Id(name)) }
	if decl.Public {
		e.add(comment("Validate" + name + " checks JSON text against the schema of " + name + ", without decoding it.").
			Func().Id("Validate" + name).Params(data).Error().Block(
			jen.Return(e.rt("Validate").Call(id("data"), e.checkValue(f)))))
	}
	if !hasMethods(decl) {
		return
	}
	typ := &model.Type{Form: model.Named, Decl: decl}
	e.add(comment("UnmarshalJSON validates data and decodes it. On an error, v is unchanged.").
		Func().Params(id("v").Op("*").Id(name)).Id("UnmarshalJSON").Params(data).Error().Block(
		jen.Return(e.rt("Unmarshal").Call(id("v"), id("data"), e.checkValue(f), e.decoder(typ)))))
	e.add(byValue("MarshalJSON encodes v, without validating it.").Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Block(
		jen.Return(e.rt("Marshal").Call(id("v").Dot("encode")))))
	e.add(byValue("Validate checks v against its schema.").Id("Validate").Params().Error().Block(
		jen.Return(e.rt("ValidateEncoded").Call(id("v").Dot("encode"), e.checkValue(f)))))
	if typ.IsUnion() {
		e.add(byValue("As decodes the value into another type that it is valid for.").Id("As").Params(id("target").Add(e.rt("Unmarshaler"))).Error().Block(
			jen.Return(e.rt("Convert").Call(id("v").Dot("encode"), id("target")))))
	}
	if typ.Core().Form == model.DateTime {
		e.add(byValue("Time returns the instant that v names.").Id("Time").Params().Params(jen.Qual("time", "Time"), jen.Error()).Block(
			jen.Return(e.rt("DateTime").Call(id("v")).Dot("Time").Call())))
	}
	if decl.HasDefaults {
		e.add(comment("ApplyDefaults gives absent members their defaults, at any depth.").
			Func().Params(id("v").Op("*").Id(name)).Id("ApplyDefaults").Params().Block(e.defaultsBody(decl)...))
	}
	if e.Codecs && decl.Public {
		codec := e.model.Scope.Claim(name + "Codec")
		e.add(comment(codec + " checks, decodes and encodes " + name + " inside a larger document.").
			Var().Id(codec).Op("=").Add(e.rt("Codec")).Types(id(name)).Values(jen.Dict{
			id("Check"): e.checkValue(f), id("Decode"): e.decoder(typ), id("Encode"): e.encoder(typ),
		}))
	}
}

// codec writes the unexported methods that do the decoding and encoding.
func (e *emitter) codec(decl *model.Decl) {
	if !hasMethods(decl) {
		return
	}
	method := func(name string) *jen.Statement { return jen.Func().Params(id("v").Op("*").Id(decl.Name)).Id(name) }
	e.add(method("decode").Params(e.docParam(), e.valueParam("x")).Block(e.decodeBody(decl)...))
	e.add(method("encode").Params(e.encoderParam()).Block(e.encodeBody(decl)...))
}

// underlying is the receiver, seen as the type that its own is declared as.
func (e *emitter) underlying(decl *model.Decl) operand {
	stored := decl.Underlying
	if stored.Form == model.OrNull {
		stored = stored.Stored()
	}
	switch {
	case decl.Boxed():
		return self.field("Value")
	case stored.Form == model.Named || stored.Form == model.Imported:
		return operand{jen.Parens(jen.Op("*").Add(e.goType(stored))).Call(id("v")), true}
	}
	return self
}
