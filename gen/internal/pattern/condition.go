package pattern

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/dfa"
)

// condition is a test of a string, both to run now and as a Go expression.
type condition struct {
	holds   func(s string) bool
	code    func(dfaPath string) jen.Code
	negated bool
}

func literalCondition(text string, atStart, atEnd bool) condition {
	name, test := "Contains", strings.Contains
	switch {
	case atStart && atEnd:
		return condition{
			holds: func(s string) bool { return s == text },
			code:  func(string) jen.Code { return jen.Parens(subject().Op("==").Lit(text)) },
		}
	case atStart:
		name, test = "HasPrefix", strings.HasPrefix
	case atEnd:
		name, test = "HasSuffix", strings.HasSuffix
	}
	return condition{
		holds: func(s string) bool { return test(s, text) },
		code:  func(string) jen.Code { return jen.Qual("strings", name).Call(subject(), jen.Lit(text)) },
	}
}

func lengthCondition(least, most int) condition {
	return condition{
		holds: func(s string) bool { return dfa.LengthBetween(s, least, most) },
		code: func(dfaPath string) jen.Code {
			return jen.Qual(dfaPath, "LengthBetween").Call(subject(), jen.Lit(least), jen.Lit(most))
		},
	}
}

// sizeCondition is lengthCondition for a string that must also be ASCII.
func sizeCondition(least, most int) condition {
	size := func() *jen.Statement { return jen.Len(subject()) }
	return condition{
		holds: func(s string) bool { return least <= len(s) && len(s) <= most },
		code: func(string) jen.Code {
			return jen.Parens(jen.Lit(least).Op("<=").Add(size()).Op("&&").Add(size()).Op("<=").Lit(most))
		},
	}
}

func tableCondition(table *dfa.Table) condition {
	return condition{holds: table.Match, code: func(dfaPath string) jen.Code {
		fields := jen.Dict{
			jen.Id("ASCII"):  tableLiteral(table.ASCII),
			jen.Id("Ranges"): tableLiteral(table.Ranges),
			jen.Id("Next"):   tableLiteral(table.Next),
			jen.Id("Width"):  jen.Lit(table.Width),
		}
		if table.NextHigh != "" {
			fields[jen.Id("NextHigh")] = tableLiteral(table.NextHigh)
		}
		return jen.Parens(jen.Op("&").Qual(dfaPath, "Table").Values(fields)).Dot("Match").Call(subject())
	}}
}

// tableLiteral quotes in ASCII, since bytes that happen to spell a character are not text.
func tableLiteral(data string) jen.Code {
	return jen.Id(strconv.QuoteToASCII(data))
}
