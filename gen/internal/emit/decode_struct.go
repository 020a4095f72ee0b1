package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/model"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func (e *emitter) decodeStruct(decl *model.Decl) (body code) {
	s, x := decl.Struct, id("x")
	if s.NonObject != "" {
		body = append(body, jen.If(jen.Op("!").Add(e.is(x, jsonrt.KindObject))).Block(
			assign(self.dot(s.NonObject), call("d", "Raw", x)), jen.Return()))
	}
	if loop := e.decodeMember(s); loop != nil {
		body = append(body, eachChild("m", "x", "FirstMember", loop...))
	}
	if s.Order != "" {
		body = append(body, assign(self.dot(s.Order), call("d", "Order", x, e.memberList(decl))))
	}
	return body
}

// decodeMember is the body of the loop over members.
func (e *emitter) decodeMember(s *model.Struct) code {
	value := call("m", "Value")
	var cases []nameCase
	var otherwise code
	var fixed []string
	for _, field := range s.Fields {
		switch {
		case field.Type == nil:
			fixed = append(fixed, field.Member)
		case field.Guards == nil:
			cases = append(cases, nameCase{[]string{field.Member}, e.decodeInto(self.field(field.Name), field.Type, value)})
		default:
			cases = append(cases, nameCase{[]string{field.Member}, code{
				jen.If(e.fits(field, value)).Block(e.decodeInto(self.field(field.Name), field.Type, value)...).
					Else().Block(e.decodeOther(s.Groups)...),
			}})
		}
	}
	if s.Groups != nil {
		if fixed != nil {
			cases = append(cases, nameCase{names: fixed})
		}
		otherwise = e.decodeOther(s.Groups)
	}
	if cases == nil {
		return otherwise
	}
	return code{switchOnName(call("d", "Name", id("m")), cases, otherwise)}
}

// decodeOther puts the member m into the first group that takes it.
func (e *emitter) decodeOther(groups []*model.Group) code {
	var cases code
	for _, group := range groups {
		put := e.decodeThen(group.Elem, call("m", "Value"), func(value jen.Code) jen.Code {
			return e.rt("Put").Call(self.field(group.Name).address(), id("d"), id("m"), value)
		})
		if len(groups) == 1 {
			return put
		}
		var matches code
		for _, pattern := range group.Patterns {
			matches = append(matches, call("d", "Matches", id("m"), e.pattern(e.checks.Pattern(pattern.Schema, pattern.Name))))
		}
		if matches == nil {
			cases = append(cases, jen.Default().Block(put...))
		} else {
			cases = append(cases, jen.Case(matches...).Block(put...))
		}
	}
	return code{jen.Switch().Block(cases...)}
}

// fits tells whether value can be held by a field that only some branches declare.
func (e *emitter) fits(field *model.Field, value jen.Code) jen.Code {
	kinds := map[model.Form]jsonrt.Kind{model.String: jsonrt.KindString, model.Bool: jsonrt.KindBoolean}[field.Type.Elem.Core().Form]
	if kinds != 0 && field.Type.Form == model.Optional {
		return e.is(value, kinds)
	}
	var passes code
	for _, guard := range field.Guards {
		passes = append(passes, call("d", "Passes", value, e.checkValue(e.checks.For(guard))))
	}
	return joined("||", passes, true)
}

// memberList names a variable with the declared members of a struct, in order.
func (e *emitter) memberList(decl *model.Decl) jen.Code {
	if len(decl.Struct.Fields) == 0 {
		return jen.Nil()
	}
	return e.later(decl.Struct, "membersOf"+decl.Name, func(name string) {
		e.add(jen.Var().Id(name).Op("=").Index().String().Values(wrapped(texts(memberNames(decl.Struct)))...))
	})
}

func memberNames(s *model.Struct) []string {
	names := make([]string, len(s.Fields))
	for i, field := range s.Fields {
		names[i] = field.Member
	}
	return names
}
