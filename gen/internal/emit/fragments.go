package emit

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// code is a list of statements.
type code = []jen.Code

// call is receiver.method(args...).
func call(receiver, method string, args ...jen.Code) *jen.Statement {
	return jen.Id(receiver).Dot(method).Call(args...)
}

func id(name string) *jen.Statement { return jen.Id(name) }

func assign(target, value jen.Code) *jen.Statement { return jen.Add(target).Op("=").Add(value) }

func define(name string, value jen.Code) *jen.Statement { return id(name).Op(":=").Add(value) }

// text is a string literal, in backquotes where that spares escapes.
func text(s string) *jen.Statement {
	plain := utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return r == '`' || !strconv.IsPrint(r) })
	if plain && strings.ContainsAny(s, `"\`) {
		return jen.Op("`" + s + "`")
	}
	return jen.Op(strconv.Quote(s))
}

func texts(list []string) code {
	literals := make(code, len(list))
	for i, s := range list {
		literals[i] = text(s)
	}
	return literals
}

// wrapped breaks a long list over lines.
func wrapped(items code) code {
	const perLine = 6
	if len(items) <= perLine+2 {
		return items
	}
	lines := make(code, len(items))
	for i, item := range items {
		if lines[i] = item; i > 0 && i%perLine == 0 {
			lines[i] = jen.Line().Add(item)
		}
	}
	return lines
}

func joined(operator string, operands code, oneALine bool) *jen.Statement {
	all := jen.Add(operands[0])
	for _, operand := range operands[1:] {
		if all.Op(operator); oneALine {
			all.Line()
		}
		all.Add(operand)
	}
	return all
}

// eachChild loops over the members or items of parent, by first.
func eachChild(child, parent, first string, body ...jen.Code) *jen.Statement {
	return jen.For(
		define(child, call(parent, first)), id(child).Op("!=").Add(call(parent, "Next")), assign(id(child), call(child, "Next")),
	).Block(body...)
}

var kindNames = []struct {
	kinds jsonrt.Kind
	name  string
}{
	{jsonrt.KindAny, "KindAny"}, {jsonrt.KindObject, "KindObject"}, {jsonrt.KindArray, "KindArray"},
	{jsonrt.KindString, "KindString"}, {jsonrt.KindNumber, "KindNumber"}, {jsonrt.KindInteger, "KindInteger"},
	{jsonrt.KindFraction, "KindFraction"}, {jsonrt.KindBoolean, "KindBoolean"}, {jsonrt.KindNull, "KindNull"},
}

func (e *emitter) kinds(kinds jsonrt.Kind) *jen.Statement {
	var named code
	for _, entry := range kindNames {
		if kinds&entry.kinds == entry.kinds {
			named, kinds = append(named, e.rt(entry.name)), kinds&^entry.kinds
		}
	}
	if named == nil {
		return jen.Lit(0)
	}
	return joined("|", named, false)
}

func (e *emitter) is(value jen.Code, kinds jsonrt.Kind) *jen.Statement {
	return jen.Add(value).Dot("Is").Call(e.kinds(kinds))
}

func (e *emitter) docParam() jen.Code              { return id("d").Op("*").Add(e.rt("Doc")) }
func (e *emitter) valueParam(name string) jen.Code { return id(name).Op("*").Add(e.rt("Value")) }
func (e *emitter) encoderParam() jen.Code          { return id("e").Op("*").Add(e.rt("Encoder")) }

// operand is a variable to read or write: an addressable expression, or a pointer to one.
type operand struct {
	code    jen.Code
	pointer bool
}

// self is the receiver of a method, or the first parameter of a function like one.
var self = operand{id("v"), true}

func (o operand) value() *jen.Statement {
	if o.pointer {
		return jen.Op("*").Add(o.code)
	}
	return jen.Add(o.code)
}

func (o operand) address() *jen.Statement {
	if o.pointer {
		return jen.Add(o.code)
	}
	return jen.Op("&").Add(o.code)
}

func (o operand) dot(name string) *jen.Statement { return jen.Add(o.code).Dot(name) }

func (o operand) field(name string) operand { return operand{code: o.dot(name)} }

// pointee is what o, itself a pointer, points to.
func (o operand) pointee() operand {
	if o.pointer {
		return operand{jen.Parens(o.value()), true}
	}
	return operand{o.code, true}
}
