package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/model"
)

func (e *emitter) decodeTuple(s *model.Struct) (body code) {
	x, step := id("x"), "FirstItem"
	for _, field := range s.Fields {
		body, step = append(body, assign(x, call("x", step))), "Next"
		if field.Type != nil {
			body = append(body, e.decodeInto(self.field(field.Name), field.Type, x)...)
		}
	}
	return body
}

func (e *emitter) encodeTuple(s *model.Struct) code {
	body := code{jen.If(jen.Op("!").Add(call("e", "BeginArray"))).Block(jen.Return())}
	for _, field := range s.Fields {
		if field.Type == nil {
			body = append(body, call("e", "Write", text(field.Const.JSON+",")))
		} else {
			body = append(body, e.encodeFrom(self.field(field.Name), field.Type)...)
		}
	}
	return append(body, call("e", "EndArray"))
}
