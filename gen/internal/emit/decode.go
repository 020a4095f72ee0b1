package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/model"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// scalarMethods names the methods of Doc and Encoder that read and write a form.
var scalarMethods = map[model.Form]string{
	model.Raw: "Raw", model.String: "String", model.DateTime: "String", model.Bool: "Bool",
	model.Int: "Int64", model.Uint: "Uint64", model.Float: "Float64", model.Number: "Raw",
}

// scalarMethod returns "" for a type that needs more than a conversion.
func scalarMethod(t *model.Type) string {
	for step := t; step != t.Core(); step = step.Decl.Underlying {
		if step.Decl.Constants != nil && step.Decl.Underlying.Form == model.Raw {
			return ""
		}
	}
	return scalarMethods[t.Core().Form]
}

// isNarrow tells whether t is an integer type that not every int64 or uint64 fits.
func isNarrow(t *model.Type) bool {
	core := t.Core()
	return (core.Form == model.Int || core.Form == model.Uint) && core.Name != "int64" && core.Name != "uint64"
}

// isNative tells whether t is the very type that its scalar method takes.
func isNative(t *model.Type) bool {
	return t.Form != model.Named && t.Form != model.DateTime && t.Form != model.Number && !isNarrow(t)
}

func (e *emitter) decodeBody(decl *model.Decl) code {
	x, typ := id("x"), &model.Type{Form: model.Named, Decl: decl}
	switch {
	case decl.Struct != nil && decl.Struct.Tuple:
		return e.decodeTuple(decl.Struct)
	case decl.Struct != nil:
		return e.decodeStruct(decl)
	case decl.Union != nil:
		return e.decodeUnion(decl)
	case decl.Constants != nil && decl.Underlying.Form == model.Raw:
		args := code{x}
		for _, constant := range decl.Constants {
			args = append(args, text(constant.Value.JSON))
		}
		return code{assign(self.value(), id(decl.Name).Call(call("d", "Constant", wrapped(args)...)))}
	case e.decoded(typ, x) != nil && typ.Core().Form != model.Slice && typ.Core().Form != model.Map:
		return code{assign(self.value(), e.decoded(typ, x))}
	}
	return e.decodeInto(e.underlying(decl), decl.Underlying, x)
}

// decoded returns an expression for the value x as a t, or nil if that takes statements.
func (e *emitter) decoded(t *model.Type, x jen.Code) *jen.Statement {
	method := scalarMethod(t)
	switch {
	case method != "" && isNative(t):
		return call("d", method, x)
	case method != "" && isNarrow(t):
		narrow := e.rt(map[string]string{"Int64": "Signed", "Uint64": "Unsigned"}[method]).Types(id(t.Core().Name)).Call(id("d"), x)
		if t.Form == model.Named {
			return e.goType(t).Call(narrow)
		}
		return narrow
	case method != "":
		return e.goType(t).Call(call("d", method, x))
	case t.Core().Form == model.Null:
		return e.goType(t).Values()
	case t.Form == model.Slice && t.Elem.Form == model.String:
		return call("d", "Strings", x)
	case t.Form == model.Slice:
		return e.rt("DecodeSlice").Call(id("d"), x, e.decoder(t.Elem))
	case t.Form == model.Map:
		return e.rt("DecodeMap").Call(id("d"), x, e.decoder(t.Elem))
	case t.Form == model.Optional:
		return e.decoded(t.Stored(), x)
	case t.Form == model.Pointer:
		return e.decodedPointer(t, x)
	}
	return nil
}

func (e *emitter) decodedPointer(t *model.Type, x jen.Code) *jen.Statement {
	method := scalarMethod(t.Elem)
	switch {
	case method == "" || method == "Raw" || isNarrow(t.Elem):
		if value := e.decoded(t.Elem, x); value != nil {
			return jen.New(value)
		}
		return nil
	case isNative(t.Elem):
		return call("d", "New"+method, x)
	}
	return jen.Parens(e.goType(t)).Call(call("d", "New"+method, x))
}

// decodeInto fills target, a zero t, from the value x.
func (e *emitter) decodeInto(target operand, t *model.Type, x jen.Code) code {
	if value := e.decoded(t, x); value != nil {
		return code{assign(target.value(), value)}
	}
	switch t.Form {
	case model.Optional:
		return e.decodeInto(target, t.Stored(), x)
	case model.Pointer:
		return append(code{assign(target.value(), jen.New(e.goType(t.Elem)))}, e.decodeInto(target.pointee(), t.Elem, x)...)
	case model.OrNull:
		return code{jen.If(jen.Op("!").Add(e.is(x, jsonrt.KindNull))).Block(e.decodeInto(target, t.Stored(), x)...)}
	case model.Nullable:
		return code{jen.If(assign(target.dot("Null"), e.is(x, jsonrt.KindNull)), jen.Op("!").Add(target.dot("Null"))).Block(
			append(code{assign(target.dot("Valid"), jen.True())}, e.decodeInto(target.field("Value"), t.Stored(), x)...)...)}
	case model.Imported:
		return code{e.rt("DecodeImported").Call(target.address(), id("d"), x)}
	case model.Custom:
		return code{jen.Qual(e.Runtime+"/foreign", "Decode").Call(target.address(), id("d"), x)}
	}
	return code{target.dot("decode").Call(id("d"), x)}
}

// decodeThen decodes x as a t, and gives the result to use.
func (e *emitter) decodeThen(t *model.Type, x jen.Code, use func(value jen.Code) jen.Code) code {
	if value := e.decoded(t, x); value != nil {
		return code{use(value)}
	}
	if t.Form == model.Pointer {
		body := append(code{define("value", jen.New(e.goType(t.Elem)))}, e.decodeInto(operand{id("value"), true}, t.Elem, x)...)
		return append(body, use(id("value")))
	}
	body := append(code{jen.Var().Id("value").Add(e.goType(t))}, e.decodeInto(operand{code: id("value")}, t, x)...)
	return append(body, use(id("value")))
}

// decoder returns a jsonrt.Decoder for t.
func (e *emitter) decoder(t *model.Type) jen.Code {
	if shared := e.sharedFunc(t, "decode", "Decode"); shared != nil {
		return shared
	}
	return jen.Func().Params(id("v").Op("*").Add(e.goType(t)), e.docParam(), e.valueParam("x")).Block(e.decodeInto(self, t, id("x"))...)
}

// sharedFunc returns the method of t, or the runtime's function for it, or nil.
func (e *emitter) sharedFunc(t *model.Type, method, prefix string) jen.Code {
	switch {
	case t.Form == model.Named && hasMethods(t.Decl):
		return jen.Parens(jen.Op("*").Id(t.Decl.Name)).Dot(method)
	case scalarMethod(t) != "" && !isNarrow(t) && t.Core().Form != model.Number:
		return e.rt(prefix + scalarMethod(t)).Types(e.goType(t))
	}
	return nil
}
