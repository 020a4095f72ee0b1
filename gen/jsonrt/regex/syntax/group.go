package syntax

import (
	"slices"
	"strings"
	"sync"
)

// reference is a \k<name>, which may come before its group.
type reference struct {
	node     *Node
	name, at string
}

// countGroups looks ahead, because the meaning of \1 and \k depends on the
// groups of the whole pattern.
func (p *parser) countGroups() {
	inClass := false
	for i := 0; i < len(p.source); i++ {
		switch c := p.source[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '(' && !inClass:
			rest := p.source[i+1:]
			named := strings.HasPrefix(rest, "?P<") ||
				strings.HasPrefix(rest, "?<") && !strings.HasPrefix(rest, "?<=") && !strings.HasPrefix(rest, "?<!")
			p.hasNames = p.hasNames || named
			if named || !strings.HasPrefix(rest, "?") {
				p.totalGroups++
			}
		}
	}
}

func (p *parser) group() *Node {
	start := p.rest
	switch {
	case p.eat("(?="), p.eat("(?!"):
		return &Node{Op: Look, Subs: []*Node{p.groupBody(start)}, Negated: start[2] == '!'}
	case p.eat("(?<"), !p.validating && p.eat("(?P<"):
		p.declare(p.groupName(), start)
	case p.eat("(?"):
		outer := p.flags
		defer func() { p.flags = outer }()
		if !p.modifiers() || !p.eat(":") {
			p.fail(start, "ECMA-262 has no such kind of group")
		}
		return p.groupBody(start)
	default:
		p.next()
	}
	capture := &Node{Op: Capture, Groups: []int{p.groups}}
	if p.groups++; p.groups > maxGroups {
		p.fail(start, "there are more than %d capturing groups", maxGroups)
	}
	capture.Subs = []*Node{p.groupBody(start)}
	return capture
}

// groupBody parses up to and including the ) of the group that opened at start.
func (p *parser) groupBody(start string) *Node {
	if p.depth++; p.depth > maxDepth {
		p.fail(start, "groups are nested more than %d deep", maxDepth)
	}
	body := p.disjunction()
	p.depth--
	if !p.eat(")") {
		p.fail(start, "the ( is never closed")
	}
	return body
}

// modifiers applies flags such as "i" or "s-m", and reports whether they are well formed.
func (p *parser) modifiers() bool {
	seen := ""
	for p.atOneOf("ims-") {
		letter := p.next()
		if strings.ContainsRune(seen, letter) {
			return false
		}
		seen += string(letter)
		switch on := !strings.Contains(seen, "-"); letter {
		case 'i':
			p.ignoreCase = on
		case 'm':
			p.multiline = on
		case 's':
			p.dotAll = on
		}
	}
	return seen != "-"
}

// leadingFlags applies a (?i) that stands first, or straight after a first ^.
func (p *parser) leadingFlags() {
	anchored := p.eat("^")
	if !p.eat("(?") || !p.atOneOf("ims") || !p.modifiers() || !p.eat(")") {
		p.rest, p.flags = p.source, flags{}
	} else if anchored {
		p.rest = "^" + p.rest
	}
}

var (
	nameStarts = sync.OnceValue(func() Set { return propertySet("ID_Start") })
	nameParts  = sync.OnceValue(func() Set { return propertySet("ID_Continue") })
)

func propertySet(name string) Set {
	table, _ := propertyTable(name)
	return unpackSet(table)
}

// groupName parses a name and its closing >.
func (p *parser) groupName() string {
	start := p.rest
	var name []rune
	for allowed := nameStarts(); len(name) == 0 || !p.eat(">"); allowed = nameParts() {
		r := p.next()
		if r == '\\' && p.eat("u") {
			r, _ = p.unicodeEscape()
		}
		if r != '$' && r != '_' && !allowed.Contains(r) {
			p.fail(start, "the group name is not an identifier followed by >")
			break
		}
		name = append(name, r)
	}
	return string(name)
}

// declare names the group that is about to open.
func (p *parser) declare(name, at string) {
	if slices.Contains(p.namesInUse, name) {
		p.fail(at, "two groups are named %q", name)
	}
	if p.named == nil {
		p.named = map[string][]int{}
	}
	p.named[name] = append(p.named[name], p.groups)
	p.namesInUse = append(p.namesInUse, name)
}

// backreference parses \1 or \k<name>, if there is one.
func (p *parser) backreference() *Node {
	start := p.rest
	if p.hasNames && p.eat(`\k`) {
		if !p.eat("<") {
			p.fail(start, `\k needs a group name in < and >`)
		}
		node := &Node{Op: Backref, IgnoreCase: p.ignoreCase}
		p.references = append(p.references, reference{node, p.groupName(), start})
		return node
	}
	if p.eat(`\`) && !p.atOneOf("0") {
		if number, ok := p.decimal(); ok && number <= p.totalGroups {
			return &Node{Op: Backref, Groups: []int{number - 1}, IgnoreCase: p.ignoreCase}
		}
	}
	p.rest = start
	return nil
}

func (p *parser) resolveReferences() {
	for _, ref := range p.references {
		if ref.node.Groups = p.named[ref.name]; ref.node.Groups == nil {
			p.fail(ref.at, "no group is named %q", ref.name)
		}
	}
}
