package load

import (
	"cmp"
	"errors"
	"io"
	"math/big"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Aliases are expanded, so a small file could otherwise fill the memory.
const (
	maxAliasValues = 200_000
	maxAliasText   = 16 << 20
)

type yamlParser struct {
	name   string
	faults *Diagnostics
	// open holds the anchored nodes that are being converted.
	open map[*yaml.Node]bool
	// alias is the outermost alias that is being expanded.
	alias                  *yaml.Node
	aliasValues, aliasText int
	abandoned              bool
}

func parseYAML(name, text string, faults *Diagnostics) *value {
	p := yamlParser{name: name, faults: faults, open: map[*yaml.Node]bool{}}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document yaml.Node
	if err := decoder.Decode(&document); err != nil {
		p.report(err, text)
		return nil
	}
	for {
		var next yaml.Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			p.report(err, text)
			return nil
		}
		if root := next.Content[0]; root.Kind != yaml.ScalarNode || root.Value != "" {
			faults.addf(p.position(root), "a second YAML document starts here; give each one a file of its own")
			return nil
		}
	}
	root := p.value(document.Content[0], 1)
	if p.abandoned {
		return nil
	}
	return root
}

var tabIndent = regexp.MustCompile(`^ *\t`)

func (p *yamlParser) report(err error, text string) {
	at, message := Position{File: p.name, Line: 1, Column: 1}, "invalid YAML: "+err.Error()
	if failure, ok := errors.AsType[*yaml.LoadError](err); ok {
		at, message = Position{p.name, failure.Mark.Line, max(failure.Mark.Column, 1)}, "invalid YAML: "+failure.Message
		if at.Line == 0 {
			at = newCursor(p.name, text).moveTo(failure.Mark.Index)
		}
		if lines := strings.Split(text, "\n"); at.Line <= len(lines) && tabIndent.MatchString(lines[at.Line-1]) {
			message += "; YAML is indented with spaces, not tabs"
		}
	} else if errors.Is(err, io.EOF) {
		message = "the file is empty"
	}
	p.faults.addf(at, "%s", message)
}

func (p *yamlParser) position(node *yaml.Node) Position {
	return Position{p.name, node.Line, node.Column}
}

func (p *yamlParser) abandon(node *yaml.Node, format string, args ...any) {
	if !p.abandoned {
		p.faults.addf(p.position(node), format, args...)
	}
	p.abandoned = true
}

func (p *yamlParser) value(node *yaml.Node, depth int) *value {
	p.checkLimits(node, depth)
	v := &value{text: "null", at: p.position(node)}
	if p.abandoned {
		return v
	}
	if node.Anchor != "" {
		p.open[node] = true
		defer delete(p.open, node)
	}
	if node.Style&yaml.TaggedStyle != 0 && !coreTag.MatchString(node.Tag) {
		p.abandon(node, "the YAML tag %s has no meaning in JSON", quoted(node.Tag))
	}
	switch node.Kind {
	case yaml.AliasNode:
		return p.expand(node, depth)
	case yaml.MappingNode:
		v.kind = objectKind
		p.fillObject(v, node.Content, depth)
	case yaml.SequenceNode:
		v.kind = arrayKind
		for _, item := range node.Content {
			v.addItem(p.value(item, depth+1))
		}
	default:
		v.kind, v.text = p.scalar(node)
	}
	return v
}

func (p *yamlParser) checkLimits(node *yaml.Node, depth int) {
	if p.alias != nil {
		p.aliasValues++
		p.aliasText += len(node.Value)
	}
	switch {
	case p.abandoned:
	case p.aliasValues > maxAliasValues || p.aliasText > maxAliasText:
		p.abandon(p.alias, "YAML aliases expand to more than %d values or %d MiB; use $ref",
			maxAliasValues, maxAliasText>>20)
	case node.Kind == yaml.AliasNode && p.open[node.Alias]:
		p.abandon(node, "the YAML alias %s is inside the value that it stands for; use $ref", quoted(node.Value))
	case depth > maxDepth && (node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode):
		p.abandon(node, "%s", tooDeep)
	}
}

func (p *yamlParser) expand(alias *yaml.Node, depth int) *value {
	outer := p.alias
	p.alias = cmp.Or(outer, alias)
	v := p.value(alias.Alias, depth)
	p.alias = outer
	return v
}

// fillObject honours the merge key of YAML 1.1, because taking it for an unknown
// keyword would drop rules without a word.
func (p *yamlParser) fillObject(object *value, pairs []*yaml.Node, depth int) {
	var merged []*value
	for i := 0; i < len(pairs); i += 2 {
		p.checkLimits(pairs[i], depth)
		key, member := cmp.Or(pairs[i].Alias, pairs[i]), p.value(pairs[i+1], depth+1)
		switch {
		case key.Kind != yaml.ScalarNode:
			p.abandon(pairs[i], "a key must be a string")
		case key.Value != "<<" || key.Style != 0:
			object.addMember(key.Value, p.position(pairs[i]), member, p.faults)
		case member.kind == arrayKind:
			merged = append(merged, member.children...)
		default:
			merged = append(merged, member)
		}
	}
	for _, source := range merged {
		if source.kind != objectKind && !p.abandoned {
			p.faults.addf(source.at, "<< merges objects, not %s", source.describe())
		}
		for _, member := range source.members() {
			if object.member(member.key) == nil {
				object.add(member.key, member.keyAt, member)
			}
		}
	}
}

// The core schema of YAML 1.2. The library's own rules take in some of 1.1,
// such as 010 for eight and 1_000.
var (
	coreTag       = regexp.MustCompile(`^(!|!!(null|bool|int|float|str|seq|map))$`)
	coreDecimal   = regexp.MustCompile(`^(?:\+|(-))?(?:0*([0-9]+)(\.[0-9]*)?|(\.[0-9]+))([eE][-+]?[0-9]+)?$`)
	coreRadix     = regexp.MustCompile(`^(0o[0-7]+|0x[0-9a-fA-F]+)$`)
	coreNotFinite = regexp.MustCompile(`^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`)
)

// maxRadixDigits bounds the conversion to decimal, which is not linear.
const maxRadixDigits = 1000

func (p *yamlParser) scalar(node *yaml.Node) (kind, string) {
	text, tagged := node.Value, node.Style&yaml.TaggedStyle != 0
	if node.Tag == "!" || tagged && node.Tag == "!!str" || !tagged && node.Style != 0 {
		return stringKind, text
	}
	switch text {
	case "", "~", "null", "Null", "NULL":
		return nullKind, "null"
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return boolKind, strings.ToLower(text)
	}
	if parts := coreDecimal.FindStringSubmatch(text); parts != nil {
		sign, whole, fraction, exponent := parts[1], cmp.Or(parts[2], "0"), parts[3]+parts[4], parts[5]
		if fraction == "." {
			fraction = ".0"
		}
		return numberKind, sign + whole + fraction + exponent
	}
	switch radix := coreRadix.MatchString(text); {
	case radix && len(text) > maxRadixDigits:
		p.abandon(node, "this number has more than %d digits; write it in decimal", maxRadixDigits)
	case radix:
		n, _ := new(big.Int).SetString(text, 0)
		return numberKind, n.String()
	case coreNotFinite.MatchString(text):
		p.abandon(node, "JSON has no number %s; quote it if it is a string", text)
	case tagged:
		p.abandon(node, "%s is not a valid %s", quoted(text), node.Tag)
	}
	return stringKind, text
}
