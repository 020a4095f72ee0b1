package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/model"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func (e *emitter) encodeBody(decl *model.Decl) code {
	typ := &model.Type{Form: model.Named, Decl: decl}
	switch {
	case decl.Struct != nil && decl.Struct.Tuple:
		return e.encodeTuple(decl.Struct)
	case decl.Struct != nil:
		return e.encodeStruct(decl)
	case decl.Union != nil:
		return e.encodeUnion(decl)
	case scalarMethods[typ.Core().Form] != "":
		return code{e.encodeScalar(self, typ)}
	}
	return e.encodeFrom(e.underlying(decl), decl.Underlying)
}

func (e *emitter) encodeScalar(source operand, t *model.Type) jen.Code {
	method, value := scalarMethods[t.Core().Form], source.value()
	switch {
	case t.Core().Form == model.Number:
		return call("e", "Number", jen.String().Call(value))
	case isNative(t):
	case method == "Raw":
		value = e.rt("Raw").Call(value)
	default:
		value = id(strings.ToLower(method)).Call(value)
	}
	return call("e", method, value)
}

// encodeFrom writes source, a t that is present.
func (e *emitter) encodeFrom(source operand, t *model.Type) code {
	if scalarMethods[t.Core().Form] != "" {
		return code{e.encodeScalar(source, t)}
	}
	switch t.Form {
	case model.Null:
		return code{call("e", "Null")}
	case model.Slice:
		if t.Elem.Form == model.String {
			return code{call("e", "Strings", source.value())}
		}
		return code{e.rt("EncodeSlice").Call(id("e"), source.value(), e.encoder(t.Elem))}
	case model.Map:
		return code{e.rt("EncodeMap").Call(id("e"), source.value(), e.encoder(t.Elem))}
	case model.Pointer:
		return code{jen.If(call("e", "Present", source.value().Op("!=").Nil())).Block(e.encodeNonNil(source, t)...)}
	case model.Optional:
		return e.encodeNonNil(source, t.Stored())
	case model.OrNull:
		return code{jen.If(source.value().Op("==").Nil()).Block(call("e", "Null")).Else().Block(e.encodeNonNil(source, t.Stored())...)}
	case model.Nullable:
		return code{jen.If(source.dot("Valid")).Block(e.encodeFrom(source.field("Value"), t.Stored())...).Else().Block(call("e", "Null"))}
	case model.Imported:
		return code{e.rt("EncodeImported").Call(id("e"), source.address())}
	case model.Custom:
		return code{jen.Qual(e.Runtime+"/foreign", "Encode").Call(id("e"), source.address())}
	}
	return code{source.dot("encode").Call(id("e"))}
}

func (e *emitter) encodeNonNil(source operand, t *model.Type) code {
	if t.Form == model.Pointer {
		return e.encodeFrom(source.pointee(), t.Elem)
	}
	return e.encodeFrom(source, t)
}

// encoder returns a function that writes a *t.
func (e *emitter) encoder(t *model.Type) jen.Code {
	if shared := e.sharedFunc(t, "encode", "Encode"); shared != nil {
		return shared
	}
	return jen.Func().Params(id("v").Op("*").Add(e.goType(t)), e.encoderParam()).Block(e.encodeFrom(self, t)...)
}

// presence compares an optional field with its absent state, by == or !=.
func presence(field *model.Field, operator string) *jen.Statement {
	value := self.dot(field.Name)
	if field.Type.Form == model.Nullable {
		if operator == "==" {
			return value.Dot("IsZero").Call()
		}
		return jen.Op("!").Add(value).Dot("IsZero").Call()
	}
	switch stored := field.Type.Stored(); {
	case stored.IsUnion():
		return value.Dot("Value").Op(operator).Nil()
	case stored.Core().Form == model.Raw:
		return value.Op(operator).Lit("")
	}
	return value.Op(operator).Nil()
}

func (e *emitter) encodeField(field *model.Field) code {
	quoted, _ := jsonrt.AppendQuoted(nil, field.Member)
	if field.Type == nil {
		return code{call("e", "Write", text(string(quoted)+":"+field.Const.JSON+","))}
	}
	write := append(code{call("e", "Write", text(string(quoted)+":"))}, e.encodeFrom(self.field(field.Name), field.Type)...)
	if field.Type.Form == model.Optional || field.Type.Form == model.Nullable {
		return code{jen.If(presence(field, "!=")).Block(write...)}
	}
	return write
}

func (e *emitter) encodeStruct(decl *model.Decl) (body code) {
	s := decl.Struct
	if s.NonObject != "" {
		body = append(body, jen.If(self.dot(s.NonObject).Op("!=").Lit("")).Block(call("e", "Raw", self.dot(s.NonObject)), jen.Return()))
	}
	body = append(body, jen.If(jen.Op("!").Add(call("e", "BeginObject"))).Block(jen.Return()))
	if s.Order != "" {
		return append(append(body, e.encodeInOrder(decl)...), call("e", "EndObject"))
	}
	fields := make([]code, len(s.Fields))
	for i, field := range s.Fields {
		fields[i] = e.encodeField(field)
	}
	body = append(body, inSequence(fields)...)
	var sizes code
	for _, group := range s.Groups {
		sizes = append(sizes, jen.Len(self.dot(group.Name)))
		body = append(body, e.rt("EncodeMembers").Call(id("e"), self.dot(group.Name), e.encoder(group.Elem), e.memberList(decl)))
	}
	if len(sizes) > 1 {
		body = append(body, call("e", "Overlap", sizes...))
	}
	return append(body, call("e", "EndObject"))
}

func (e *emitter) encodeInOrder(decl *model.Decl) code {
	s, all := decl.Struct, e.memberList(decl)
	var cases []nameCase
	var loop code
	for _, field := range s.Fields {
		cases = append(cases, nameCase{[]string{field.Member}, e.encodeField(field)})
	}
	if cases != nil {
		loop = append(loop, switchOnName(id("name"), cases, nil))
	}
	for _, group := range s.Groups {
		all = e.rt("WithNames").Call(all, self.dot(group.Name))
		loop = append(loop, e.rt("EncodeMember").Call(id("e"), self.dot(group.Name), id("name"), e.encoder(group.Elem)))
	}
	if loop == nil {
		return nil
	}
	return code{jen.For(jen.List(id("_"), id("name")).Op(":=").Range().Add(e.rt("InOrder").Call(self.dot(s.Order), e.memberList(decl), all))).Block(loop...)}
}

// encodeUnion also takes a struct by value, and an untyped constant's int or string, as people will write them.
func (e *emitter) encodeUnion(decl *model.Decl) code {
	value := operand{code: id("value")}
	var cases code
	seen := map[string]bool{}
	add := func(t *model.Type) {
		if spelt := t.Spelling(); !seen[spelt] {
			seen[spelt], cases = true, append(cases, jen.Case(e.goType(t)).Block(e.encodeFrom(value, t)...))
		}
	}
	for _, variant := range decl.Union.Variants {
		add(variantType(variant))
	}
	for _, variant := range decl.Union.Variants {
		switch form := variant.Core().Form; {
		case variant.IsStruct():
			add(variant)
		case form == model.Int || form == model.Uint || form == model.Float:
			add(&model.Type{Form: model.Int, Name: "int"})
		case form == model.String || form == model.DateTime:
			add(&model.Type{Form: model.String})
		}
	}
	cases = append(cases, jen.Default().Block(call("e", "WrongVariant", id("value"), text(decl.Name))))
	return code{jen.Switch(define("value", self.dot("Value").Assert(jen.Type()))).Block(cases...)}
}
