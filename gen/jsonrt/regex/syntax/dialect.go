package syntax

import "strings"

// Schemas that are written for Go, Python or Ruby use spellings that the u flag
// refuses, and that Annex B would read as plain letters. These parsers give
// them the meaning they have there. Each reads nothing unless it succeeds.

// foreignAnchor parses \A, \z or \Z.
func (p *parser) foreignAnchor() *Node {
	switch {
	case p.validating:
	case p.eat(`\A`):
		return &Node{Op: Begin}
	case p.eat(`\z`), p.eat(`\Z`):
		return &Node{Op: End}
	}
	return nil
}

// foreignProperty parses what follows the backslash of \pL or \PL.
func (p *parser) foreignProperty() (Set, bool) {
	if p.validating || len(p.rest) < 2 || !p.atOneOf("pP") {
		return nil, false
	}
	table, known := propertyTable("gc=" + p.rest[1:2])
	if !known {
		return nil, false
	}
	p.rest = p.rest[2:]
	return unpackSet(table), true
}

// posixClasses holds the first and last character of each range.
var posixClasses = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "ascii": "\x00\x7f", "blank": "\t\t  ", "cntrl": "\x00\x1f\x7f\x7f",
	"digit": "09", "graph": "!~", "lower": "az", "print": " ~", "punct": "!/:@[`{~",
	"space": "\t\r  ", "upper": "AZ", "word": "09AZ__az", "xdigit": "09AFaf",
}

// posixClass parses the [:alpha:] of [[:alpha:]].
func (p *parser) posixClass() (ranges []Range) {
	if p.validating || !strings.HasPrefix(p.rest, "[:") {
		return nil
	}
	for name, ends := range posixClasses {
		rest, found := strings.CutPrefix(p.rest, "[:"+name+":]")
		if !found || !closesClass(rest) {
			continue
		}
		for p.rest = rest; ends != ""; ends = ends[2:] {
			ranges = append(ranges, Range{rune(ends[0]), rune(ends[1])})
		}
		break
	}
	return ranges
}

// closesClass tells whether rest goes on as a class does. If not, the bracket
// before it closed the class, as ECMA-262 has it.
func closesClass(rest string) bool {
	next := strings.IndexAny(rest, "[]")
	return next >= 0 && (rest[next] == ']' || strings.HasPrefix(rest[next:], "[:"))
}
