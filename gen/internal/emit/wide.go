package emit

import (
	"cmp"
	"slices"

	"github.com/dave/jennifer/jen"
)

// The compiler's time grows much faster than a function does, so the code for
// a very wide object is cut into closures, which it compiles one by one.
const (
	maxUncut = 512
	perPiece = 128
)

// nameCase is a case of a switch on a member's name. Its body does not return.
type nameCase struct {
	names []string
	body  code
}

// switchOnName runs the case that lists name, else otherwise.
func switchOnName(name jen.Code, cases []nameCase, otherwise code) jen.Code {
	if len(cases) <= maxUncut {
		return plainSwitch(name, cases, otherwise)
	}
	var single []nameCase
	for _, c := range cases {
		for _, each := range c.names {
			single = append(single, nameCase{[]string{each}, c.body})
		}
	}
	slices.SortFunc(single, func(x, y nameCase) int { return cmp.Compare(x.names[0], y.names[0]) })
	var ranges code
	for ; len(single) > perPiece; single = single[perPiece:] {
		ranges = append(ranges, jen.Case(id("name").Op("<").Add(text(single[perPiece].names[0]))).Block(
			piece(plainSwitch(id("name"), single[:perPiece], otherwise))))
	}
	ranges = append(ranges, jen.Default().Block(plainSwitch(id("name"), single, otherwise)))
	return jen.Switch(define("name", name).Op(";")).Block(ranges...)
}

func plainSwitch(name jen.Code, cases []nameCase, otherwise code) jen.Code {
	var clauses code
	for _, c := range cases {
		clauses = append(clauses, jen.Case(wrapped(texts(c.names))...).Block(c.body...))
	}
	if otherwise != nil {
		clauses = append(clauses, jen.Default().Block(otherwise...))
	}
	return jen.Switch(name).Block(clauses...)
}

// inSequence joins blocks of statements that do not return.
func inSequence(blocks []code) (body code) {
	if len(blocks) <= maxUncut {
		return slices.Concat(blocks...)
	}
	for some := range slices.Chunk(blocks, perPiece) {
		body = append(body, piece(slices.Concat(some...)...))
	}
	return body
}

func piece(statements ...jen.Code) jen.Code { return jen.Func().Params().Block(statements...).Call() }
