package corpus

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
)

type (
	object = map[string]any
	number = json.Number
)

type dialect struct {
	name, uri, definitions string
	version                int
}

var dialects = []dialect{
	{"4", "http://json-schema.org/draft-04/schema#", "definitions", 4},
	{"7", "http://json-schema.org/draft-07/schema#", "definitions", 7},
	{"2019-09", "https://json-schema.org/draft/2019-09/schema", "$defs", 2019},
	{"2020-12", "https://json-schema.org/draft/2020-12/schema", "$defs", 2020},
}

// Schemas and values draw on the same few words, so that they often meet.
var (
	someNames    = []string{"a", "b", "A", "kind"}
	someTexts    = []string{"", "a", "b", "ab", "ba", "é😀"}
	someNumbers  = []number{"-1", "0", "1", "2", "3", "0.5", "2.5"}
	someTypes    = []string{"object", "array", "string", "integer", "number", "boolean", "null"}
	somePatterns = []string{"^a", "b$", "^[ab]*$", "^[^a]"} // the same in Go and in ECMA-262
)

const definitionCount = 2

// maker makes random schemas and values. It avoids what jsonschema/v5 is known
// to get wrong: an empty enum, $dynamicRef, and formats.
type maker struct {
	dialect
	random *rand.Rand
}

// place says how much deeper a schema may go, and what it may refer to.
type place struct {
	depth int
	// firstTarget is the first definition that can be referred to without making
	// a loop that consumes no input. At -1 the root can be too.
	firstTarget int
}

func (p place) beside() place { return place{p.depth - 1, p.firstTarget} }
func (p place) inside() place { return place{p.depth - 1, -1} }

func one[T any](m *maker, choices ...T) T { return choices[m.random.IntN(len(choices))] }

// several returns from one to limit different choices.
func several[T any](m *maker, limit int, choices []T) []T {
	var chosen []T
	for _, i := range m.random.Perm(len(choices))[:1+m.random.IntN(limit)] {
		chosen = append(chosen, choices[i])
	}
	return chosen
}

func (m *maker) oneIn(n int) bool { return m.random.IntN(n) == 0 }

func (m *maker) value(depth int) any {
	switch kind := m.random.IntN(3 + 2*depth); {
	case kind == 0:
		return one[any](m, nil, true, false, number("1.0"))
	case kind == 1:
		return one(m, someNumbers...)
	case kind == 2:
		return one(m, someTexts...)
	case kind%3 == 1:
		items := make([]any, m.random.IntN(4))
		for i := range items {
			items[i] = m.value(m.random.IntN(depth))
		}
		return items
	}
	members := object{}
	for range m.random.IntN(4) {
		members[one(m, someNames...)] = m.value(m.random.IntN(depth))
	}
	return members
}

func (m *maker) document() object {
	root, definitions := m.keywords(place{3, 0}), object{}
	for i := range definitionCount {
		definitions[fmt.Sprint("d", i)] = m.keywords(place{2, i + 1})
	}
	root["$schema"], root[m.definitions] = m.uri, definitions
	return root
}

func (m *maker) schema(at place) any {
	if m.version > 4 && m.oneIn(12) {
		return m.oneIn(2)
	}
	return m.keywords(at)
}

func (m *maker) schemas(at place) []any {
	list := make([]any, 1+m.random.IntN(3))
	for i := range list {
		list[i] = m.schema(at)
	}
	return list
}

// keywords merges one or two groups of keywords.
func (m *maker) keywords(at place) object {
	groups := []func(place) object{m.types, m.constants, m.numeric, m.textual, m.reference}
	if at.depth > 0 {
		groups = append(groups, m.members, m.members, m.members, m.items, m.items, m.logic, m.logic, m.logic, m.taggedUnion)
	}
	schema := object{}
	for _, group := range several(m, 2, groups) {
		maps.Copy(schema, group(at))
	}
	if m.version >= 2019 && at.depth > 0 && m.oneIn(5) {
		schema[one(m, "unevaluatedProperties", "unevaluatedProperties", "unevaluatedItems")] = m.restriction(at)
	}
	return schema
}

// restriction is a schema for whatever other keywords have left over.
func (m *maker) restriction(at place) any {
	if m.oneIn(2) {
		return false
	}
	return m.schema(at.inside())
}

// typed usually adds a type, since real schemas do and Go types depend on it.
func (m *maker) typed(name string, schema object) object {
	switch m.random.IntN(6) {
	case 0:
	case 1:
		schema["type"] = []string{name, "null"}
	default:
		schema["type"] = name
	}
	return schema
}

func (m *maker) types(place) object { return object{"type": several(m, 3, someTypes)} }

func (m *maker) constants(place) object {
	if m.version > 4 && m.oneIn(3) {
		return object{"const": m.value(1)}
	}
	return object{"enum": one[any](m, several(m, 3, someTexts), several(m, 3, someNumbers),
		several(m, 4, []any{nil, true, "a", 1, 0.5, []any{}, object{"a": 1}}))}
}

func (m *maker) numeric(place) object {
	bound := one(m, someNumbers...)
	side := one(m, [2]string{"minimum", "exclusiveMinimum"}, [2]string{"maximum", "exclusiveMaximum"})
	exclusive := object{side[1]: bound}
	if m.version == 4 {
		exclusive = object{side[0]: bound, side[1]: true}
	}
	return m.typed(one(m, "integer", "number"), one(m, object{side[0]: bound}, exclusive, object{"multipleOf": one(m, 0.1, 0.5, 2)}))
}

func (m *maker) textual(place) object {
	return m.typed("string", one(m, object{}, object{"pattern": one(m, somePatterns...)},
		object{one(m, "minLength", "maxLength"): m.random.IntN(3)}))
}

func (m *maker) reference(at place) object {
	switch target := at.firstTarget + m.random.IntN(max(definitionCount-at.firstTarget, 1)); {
	case target < 0:
		return object{"$ref": "#"}
	case target < definitionCount:
		return object{"$ref": fmt.Sprintf("#/%s/d%d", m.definitions, target)}
	}
	return object{}
}

func (m *maker) members(at place) object {
	properties := object{}
	for _, name := range several(m, 3, someNames) {
		properties[name] = m.schema(at.inside())
	}
	schema := object{"properties": properties}
	requires, applies := "dependencies", "dependencies"
	if m.version >= 2019 {
		requires, applies = "dependentRequired", "dependentSchemas"
	}
	for range m.random.IntN(3) {
		switch m.random.IntN(9) {
		case 0, 1:
			schema["required"] = several(m, 2, someNames)
		case 2, 3:
			schema["additionalProperties"] = m.restriction(at)
		case 4:
			schema["patternProperties"] = object{one(m, somePatterns...): m.schema(at.inside())}
		case 5:
			schema[one(m, "minProperties", "maxProperties")] = m.random.IntN(3)
		case 6:
			schema[requires] = object{one(m, someNames...): several(m, 2, someNames)}
		case 7:
			schema[applies] = object{one(m, someNames...): m.schema(at.beside())}
		case 8:
			schema["propertyNames"] = m.textual(at) // draft 4 must ignore it
		}
	}
	if m.oneIn(6) {
		delete(schema, "properties")
	}
	return m.typed("object", schema)
}

func (m *maker) items(at place) object {
	tuple, rest := "items", "additionalItems"
	if m.version == 2020 {
		tuple, rest = "prefixItems", "items"
	}
	schema := object{}
	switch m.random.IntN(6) {
	case 0:
		schema[tuple] = m.schemas(at.inside())
	case 3:
		positions := m.schemas(at.inside())
		schema[tuple], schema["minItems"], schema["maxItems"] = positions, len(positions), len(positions)
	case 1:
		schema[tuple], schema[rest] = m.schemas(at.inside()), m.restriction(at)
	case 2:
		schema["contains"] = m.schema(at.inside())
		if m.oneIn(2) {
			schema[one(m, "minContains", "maxContains")] = m.random.IntN(3) // ignored before 2019-09
		}
	default:
		schema["items"] = m.schema(at.inside())
	}
	maps.Copy(schema, one(m, nil, nil, object{"uniqueItems": true}, object{one(m, "minItems", "maxItems"): m.random.IntN(3)}))
	return m.typed("array", schema)
}

func (m *maker) logic(at place) object {
	switch m.random.IntN(6) {
	case 0:
		return object{"not": m.schema(at.beside())}
	case 1:
		schema := object{"if": m.schema(at.beside())}
		for _, branch := range several(m, 2, []string{"then", "else"}) {
			schema[branch] = m.schema(at.beside())
		}
		return schema
	}
	return object{one(m, "allOf", "anyOf", "oneOf"): m.schemas(at.beside())}
}

// taggedUnion now and then has a tag that is optional or shared, which a switch must not trust.
func (m *maker) taggedUnion(at place) object {
	var branches []any
	for _, tag := range several(m, 3, []string{"a", "b", "ab", "a"}) {
		constant := object{"enum": []string{tag}}
		if m.version > 4 && !m.oneIn(4) {
			constant = object{"const": tag}
		}
		branch := object{"properties": object{"kind": constant, one(m, "a", "b"): m.schema(at.inside())}}
		if !m.oneIn(5) {
			branch["required"] = []string{"kind"}
		}
		branches = append(branches, m.typed("object", branch))
	}
	return object{one(m, "oneOf", "anyOf"): branches}
}
