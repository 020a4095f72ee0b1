package syntax

import (
	"fmt"
	"strings"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/internal/wtf8"
)

// These limits keep parsing linear and the stack shallow.
const (
	maxDepth  = 250
	maxGroups = 1000
)

// Regexp is a parsed pattern.
type Regexp struct {
	Root   *Node
	Groups int // how many capture
}

// Parse parses a pattern. Beyond ECMA-262, it accepts leading flags such as
// (?i), (?P<name>...), \A, \z, \pL, \p{Han}, \x{41} and [[:alpha:]].
func Parse(source string) (*Regexp, error) {
	p := parser{source: source, rest: source}
	return p.parse()
}

// Validate checks a pattern without building its character sets. It is stricter
// than [Parse]: it refuses other dialects' spellings, and escaped letters that
// mean nothing, such as \a.
func Validate(source string) error {
	p := parser{source: source, rest: source, validating: true}
	_, err := p.parse()
	return err
}

type flags struct{ ignoreCase, multiline, dotAll bool }

type parser struct {
	source, rest string
	validating   bool
	flags
	err   error // the first; once set, rest is empty and parsing winds down
	depth int

	totalGroups int
	hasNames    bool
	groups      int              // opened so far
	named       map[string][]int // a name may recur in different alternatives
	namesInUse  []string         // those that a new group here would clash with
	references  []reference
}

func (p *parser) parse() (*Regexp, error) {
	p.countGroups()
	if !p.validating {
		p.leadingFlags()
	}
	root := p.disjunction()
	if p.rest != "" {
		p.fail(p.rest, "the ) closes no group")
	}
	p.resolveReferences()
	if p.err != nil {
		return nil, p.err
	}
	return &Regexp{Root: root, Groups: p.groups}, nil
}

// fail records an error at the start of from, a suffix of the source.
func (p *parser) fail(from, format string, args ...any) {
	if p.err == nil {
		column := 1
		for before := p.source[:len(p.source)-len(from)]; before != ""; column++ {
			_, size := wtf8.First(before)
			before = before[size:]
		}
		p.err = fmt.Errorf("%s, at character %d", fmt.Sprintf(format, args...), column)
	}
	p.rest = ""
}

func (p *parser) eat(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) next() rune {
	r, size := wtf8.First(p.rest)
	p.rest = p.rest[size:]
	return r
}

func (p *parser) atOneOf(chars string) bool {
	return p.rest != "" && strings.IndexByte(chars, p.rest[0]) >= 0
}

func (p *parser) disjunction() *Node {
	outer := len(p.namesInUse)
	var branches []*Node
	var names []string
	for more := true; more; more = p.eat("|") {
		branches = append(branches, p.alternative())
		names = append(names, p.namesInUse[outer:]...)
		p.namesInUse = p.namesInUse[:outer]
	}
	p.namesInUse = append(p.namesInUse, names...)
	if len(branches) == 1 {
		return branches[0]
	}
	return &Node{Op: Alternate, Subs: branches}
}

func (p *parser) alternative() *Node {
	sequence := &Node{Op: Concat}
	for p.rest != "" && !p.atOneOf("|)") {
		if term := p.term(); !p.validating {
			sequence.Subs = append(sequence.Subs, term)
		}
	}
	return sequence
}

func (p *parser) term() *Node {
	if assertion := p.assertion(); assertion != nil {
		return assertion
	}
	start, firstGroup := p.rest, p.groups
	if _, _, ok := p.quantifier(); ok {
		p.fail(start, "there is nothing to repeat")
		return nil
	}
	atom := p.atom()
	start = p.rest
	least, most, ok := p.quantifier()
	if !ok {
		return atom
	}
	if least > most {
		p.fail(start, "the repeat's minimum is above its maximum")
	}
	repeat := &Node{Op: Repeat, Subs: []*Node{atom}, Min: least, Max: most, Lazy: p.eat("?")}
	for group := firstGroup; group < p.groups; group++ {
		repeat.Groups = append(repeat.Groups, group)
	}
	return repeat
}

// assertion parses a term that cannot be repeated, if there is one.
func (p *parser) assertion() *Node {
	var edges Set
	if p.multiline {
		edges = lineEnds
	}
	switch start := p.rest; {
	case p.eat("^"):
		return &Node{Op: Begin, Set: edges}
	case p.eat("$"):
		return &Node{Op: End, Set: edges}
	case p.eat(`\b`), p.eat(`\B`):
		return &Node{Op: Boundary, Set: p.cased(words), Negated: start[1] == 'B'}
	case p.eat("(?<="), p.eat("(?<!"):
		return &Node{Op: Look, Subs: []*Node{p.groupBody(start)}, Behind: true, Negated: start[3] == '!'}
	}
	return p.foreignAnchor()
}

func (p *parser) atom() *Node {
	switch {
	case p.atOneOf("("):
		return p.group()
	case p.atOneOf("["):
		return &Node{Op: Char, Set: p.class()}
	case p.eat("."):
		if p.dotAll {
			return &Node{Op: Char, Set: anything}
		}
		return &Node{Op: Char, Set: lineEnds.complement()}
	}
	if backref := p.backreference(); backref != nil {
		return backref
	}
	set, _ := p.characters(false)
	return &Node{Op: Char, Set: p.cased(set)}
}

func (p *parser) quantifier() (least, most int, ok bool) {
	start := p.rest
	switch {
	case p.eat("*"):
		return 0, Unbounded, true
	case p.eat("+"):
		return 1, Unbounded, true
	case p.eat("?"):
		return 0, 1, true
	case p.eat("{"):
		least, ok = p.decimal()
		most = least
		if p.eat(",") {
			most = Unbounded
			if limit, given := p.decimal(); given {
				most = limit
			}
		}
		if ok && p.eat("}") {
			return least, most, true
		}
	}
	p.rest = start
	return 0, 0, false
}

// decimal reads a number, which saturates at Unbounded.
func (p *parser) decimal() (value int, ok bool) {
	for p.atOneOf(decimalDigits) {
		value, ok = int(min(int64(value)*10+int64(p.next()-'0'), Unbounded)), true
	}
	return value, ok
}

// cased widens set to what it matches under the current flags.
func (p *parser) cased(set Set) Set {
	if p.ignoreCase && !p.validating {
		return set.withOtherCases()
	}
	return set
}
