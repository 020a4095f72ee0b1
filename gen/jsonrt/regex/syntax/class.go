package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

const (
	octalDigits   = "01234567"
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
	letters       = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// class parses [...].
func (p *parser) class() Set {
	start := p.rest
	p.next()
	negated := p.eat("^")
	var ranges []Range
	for !p.eat("]") {
		if p.rest == "" {
			p.fail(start, "the [ is never closed")
			return nil
		}
		ranges = append(ranges, p.classItem()...)
	}
	set := p.cased(newSet(ranges))
	if negated {
		return set.complement()
	}
	return set
}

func (p *parser) classItem() []Range {
	if ranges := p.posixClass(); ranges != nil {
		return ranges
	}
	start := p.rest
	from, fromSingle := p.characters(true)
	if len(p.rest) < 2 || p.rest[1] == ']' || !p.eat("-") {
		return from
	}
	to, toSingle := p.characters(true)
	if !fromSingle || !toSingle {
		// As in [\w-.], where the hyphen stands for itself.
		return append(append([]Range{{'-', '-'}}, from...), to...)
	}
	if from[0].Lo > to[0].Lo {
		p.fail(start, "the range from %q to %q runs backwards", from[0].Lo, to[0].Lo)
		return nil
	}
	return []Range{{from[0].Lo, to[0].Lo}}
}

// characters parses a single code point, or an escape for a set of them.
func (p *parser) characters(inClass bool) (set Set, single bool) {
	start := p.rest
	r := p.next()
	if r == '\\' {
		if set, ok := p.setEscape(start); ok {
			return set, false
		}
		r = p.characterEscape(start, inClass)
	}
	return Set{{r, r}}, true
}

func (p *parser) setEscape(start string) (set Set, ok bool) {
	switch {
	case p.eat("d"), p.eat("D"):
		set = digits
	case p.eat("s"), p.eat("S"):
		set = spaces
	case p.eat("w"), p.eat("W"):
		set = p.cased(words)
	case p.eat("p{"), p.eat("P{"):
		set = p.property(start)
	default:
		if set, ok = p.foreignProperty(); !ok {
			return nil, false
		}
	}
	if unicode.IsUpper(rune(start[1])) {
		set = set.complement()
	}
	return set, true
}

func (p *parser) property(start string) Set {
	name, rest, closed := strings.Cut(p.rest, "}")
	p.rest = rest
	table, known := propertyTable(shortenProperty(name))
	if !known && !p.validating {
		table, known = propertyTable("sc=" + name) // other dialects write \p{Han}
	}
	switch {
	case !closed:
		p.fail(start, "the { of the Unicode property is never closed")
	case !known:
		p.fail(start, "ECMA-262 has no Unicode property %.40q", name)
	case !p.validating:
		return unpackSet(table)
	}
	return nil
}

// shortenProperty spells a property as propertyTable does.
func shortenProperty(name string) string {
	switch key, value, _ := strings.Cut(name, "="); key {
	case "General_Category":
		return "gc=" + value
	case "Script":
		return "sc=" + value
	case "Script_Extensions":
		return "scx=" + value
	}
	if _, ok := propertyTable("gc=" + name); ok {
		return "gc=" + name
	}
	return name
}

// characterEscape parses what follows the backslash at start.
func (p *parser) characterEscape(start string, inClass bool) rune {
	if p.atOneOf(octalDigits) {
		return p.octal()
	}
	r := p.next()
	switch r {
	case 'f', 'n', 'r', 't', 'v':
		return rune("\f\n\r\t\v"[strings.IndexRune("fnrtv", r)])
	case 'b':
		return '\b'
	case 'c':
		if p.atOneOf(letters) || inClass && p.atOneOf(decimalDigits+"_") {
			return p.next() % 32
		}
		if !p.validating {
			p.rest = start[1:]
			return '\\'
		}
	case 'x':
		if value, ok := p.hex(2); ok {
			return value
		}
		if value, ok := p.bracedHex(); ok && !p.validating {
			return value
		}
	case 'u':
		if value, ok := p.unicodeEscape(); ok {
			return value
		}
	}
	switch {
	case r < 0:
		p.fail(start, "the pattern ends in a lone backslash")
	case p.validating && strings.ContainsRune(letters, r), r == 'k' && p.hasNames:
		p.fail(start, `\%c is not a valid escape`, r)
	}
	return r
}

func (p *parser) octal() (value rune) {
	for count := 0; count < 3 && value < 0o40 && p.atOneOf(octalDigits); count++ {
		value = value*8 + p.next() - '0'
	}
	return value
}

// unicodeEscape parses what follows \u. It reads nothing unless it succeeds.
func (p *parser) unicodeEscape() (rune, bool) {
	if p.atOneOf("{") {
		return p.bracedHex()
	}
	lead, ok := p.hex(4)
	afterLead := p.rest
	if ok && p.eat(`\u`) {
		trail, _ := p.hex(4)
		if pair := utf16.DecodeRune(lead, trail); pair != unicode.ReplacementChar {
			return pair, true
		}
	}
	p.rest = afterLead
	return lead, ok
}

func (p *parser) hex(length int) (rune, bool) {
	if len(p.rest) < length {
		return 0, false
	}
	value, err := strconv.ParseUint(p.rest[:length], 16, 31)
	if err != nil {
		return 0, false
	}
	p.rest = p.rest[length:]
	return rune(value), true
}

// bracedHex parses {1F600}, which follows \u in ECMA-262 and \x elsewhere.
func (p *parser) bracedHex() (rune, bool) {
	start := p.rest
	if p.eat("{") {
		value, ok := p.hex(len(p.rest) - len(strings.TrimLeft(p.rest, hexDigits)))
		if ok && value <= unicode.MaxRune && p.eat("}") {
			return value, true
		}
	}
	p.rest = start
	return 0, false
}
