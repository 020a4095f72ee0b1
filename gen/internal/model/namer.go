package model

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/names"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// namer names a schema by where it is written, so that no name depends on
// which other schemas there are, or on the order in which they are used.
type namer struct {
	*names.Speller
	known   *facts.Facts
	byPlace map[place]*load.Schema
	chosen  map[*load.Schema]string
}

type place struct {
	document *load.Document
	pointer  string
}

func newNamer(set *load.Set, f *facts.Facts, options Options) *namer {
	n := &namer{names.NewSpeller(options.Initialisms), f, map[place]*load.Schema{}, map[*load.Schema]string{}}
	for _, s := range set.Schemas {
		if s.Original == nil {
			n.byPlace[place{s.Document, s.Pointer}] = s
		}
	}
	if options.Root != "" {
		n.chosen[set.Documents[0].Root] = options.Root
	}
	return n
}

func (n *namer) nameOf(s *load.Schema) string {
	s = cmp.Or(s.Original, s)
	if n.chosen[s] == "" {
		// Deep nesting would make names as long as the schema.
		const maxRunes = 80
		name := []rune(n.choose(s))
		if len(name) > maxRunes && !isDefinition(s) {
			name = slices.Concat(name[:maxRunes/2], name[len(name)-maxRunes/2:])
		}
		n.chosen[s] = names.Exported(string(name))
	}
	return n.chosen[s]
}

func (n *namer) choose(s *load.Schema) string {
	switch {
	case isDefinition(s) && s.Go.Name != "":
		return s.Go.Name
	case s.Go.TypeName != "":
		return s.Go.TypeName
	case s.Definition != nil && strings.Contains(*s.Definition, "://") && !strings.ContainsAny(*s.Definition, ` "<`):
		return n.fileWords(*s.Definition) // bundlers list files under their URLs
	case s.Definition != nil:
		return n.wordsOrSymbols(*s.Definition)
	case s.Pointer == "":
		if title := n.shortTitle(s); title != "" && !strings.Contains(strings.ToLower(title), "schema") {
			return title
		}
		return n.documentName(s.Document)
	}
	parent, steps := n.parent(s)
	if parent == nil {
		return n.documentName(s.Document) + n.Words(steps[len(steps)-1])
	}
	return n.nameOf(parent) + n.step(parent, s, steps)
}

// parent returns the nearest schema around s, if any, and the steps from it to s.
func (n *namer) parent(s *load.Schema) (parent *load.Schema, steps []string) {
	for pointer := s.Pointer; pointer != "" && parent == nil; {
		cut := strings.LastIndexByte(pointer, '/')
		steps, pointer = slices.Insert(steps, 0, jsonrt.UnescapeStep(pointer[cut+1:])), pointer[:cut]
		parent = n.byPlace[place{s.Document, pointer}]
	}
	return parent, steps
}

func (n *namer) step(parent, s *load.Schema, steps []string) string {
	last := steps[len(steps)-1]
	index, _ := strconv.Atoi(last)
	switch steps[0] {
	case "properties":
		return cmp.Or(s.Go.Name, n.wordsOrSymbols(last))
	case "additionalProperties", "unevaluatedProperties", "patternProperties":
		return "Value"
	case "items", "prefixItems", "additionalItems", "unevaluatedItems":
		if len(steps) > 1 {
			return "Item" + strconv.Itoa(index+1)
		}
		return "Item"
	case "allOf":
		return ""
	case "oneOf":
		return n.branchName(s, parent.OneOf, index)
	case "anyOf":
		return n.branchName(s, parent.AnyOf, index)
	case "if", "then", "else":
		if parent.If != nil && n.tagOf(parent.If) != "" {
			return n.tagOf(parent.If) + strings.TrimPrefix(n.Words(last), "Then")
		}
	}
	return n.Words(last)
}

func (n *namer) branchName(s *load.Schema, branches []*load.Schema, index int) string {
	rivals, others := 0, jsonrt.Kind(0)
	for _, branch := range branches {
		if branch != s {
			others |= n.known.Kinds(branch)
			if n.known.Kinds(branch)&n.known.Kinds(s) != 0 {
				rivals++
			}
		}
	}
	switch {
	case others&^jsonrt.KindNull == 0:
		return ""
	case rivals == 0:
		return cmp.Or(n.shortTitle(s), kindsName(n.known.Kinds(s)))
	}
	return cmp.Or(n.branchHint(s), "Option"+strconv.Itoa(index+1))
}

// branchHint returns the words that best tell a branch from its rivals, if any.
func (n *namer) branchHint(s *load.Schema) string {
	hint := cmp.Or(n.shortTitle(s), n.tagOf(s))
	if hint == "" && len(s.Required) > 0 {
		return "With" + n.wordsOrSymbols(s.Required[0])
	}
	if hint == "" && len(s.Properties) > 0 {
		return "With" + n.wordsOrSymbols(s.Properties[0].Name)
	}
	return hint
}

func (n *namer) tagOf(s *load.Schema) string {
	for _, each := range facts.Closure(s) {
		for _, property := range each.Properties {
			if values := n.known.Values(property.Schema); len(values) == 1 && values[0].Kind == jsonrt.KindString {
				return n.wordsOrSymbols(values[0].Text)
			} else if len(values) == 1 && values[0].Tag != jsonrt.NoTag {
				return n.Words(property.Name + " " + values[0].Tag)
			}
		}
	}
	return ""
}

// shortTitle returns the title of s if it is a name rather than a sentence.
func (n *namer) shortTitle(s *load.Schema) string {
	const maxWords = 4
	if len(strings.Fields(s.Title)) > maxWords {
		return ""
	}
	return n.Words(s.Title)
}

func (n *namer) documentName(document *load.Document) string { return n.fileWords(document.Name) }

func (n *namer) fileWords(address string) string {
	base := path.Base(strings.TrimSuffix(address, "#"))
	for _, suffix := range []string{".json", ".yaml", ".yml", ".schema"} {
		base = strings.TrimSuffix(base, suffix)
	}
	return cmp.Or(n.Words(base), "Schema")
}

func (n *namer) wordsOrSymbols(text string) string {
	if words := n.Words(text); words != "" {
		return words
	}
	return n.WordsAndSymbols(text)
}

// kindsName is a name such as StringOrInteger.
func kindsName(kinds jsonrt.Kind) string {
	if kinds == jsonrt.KindAny {
		return "Value"
	}
	return strings.NewReplacer("an ", "", "a ", "", ", ", "Or", " or ", "Or",
		"object", "Object", "array", "Array", "string", "String", "number", "Number",
		"integer", "Integer", "boolean", "Boolean", "null", "Null").Replace(kinds.String())
}
