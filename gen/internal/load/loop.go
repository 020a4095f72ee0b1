package load

import (
	"fmt"
	"slices"
	"strings"
)

// findLoops finds each schema that applies itself to the value it is checking.
func (l *loader) findLoops() []flaw {
	const finished = -1
	var loops []flaw
	var path []*Schema
	// depths holds a schema's place in path, counted from 1.
	depths := make([]int, len(l.schemas))
	var visit func(s *Schema)
	visit = func(s *Schema) {
		path = append(path, s)
		depths[s.ID] = len(path)
		for _, edge := range s.inPlaceEdges() {
			if depth := depths[(*edge).ID]; depth == 0 {
				visit(*edge)
			} else if depth != finished {
				loops = append(loops, l.describeLoop(path[depth-1:]))
			}
		}
		path = path[:len(path)-1]
		depths[s.ID] = finished
	}
	for _, s := range l.schemas {
		if depths[s.ID] == 0 {
			visit(s)
		}
	}
	return loops
}

func (l *loader) describeLoop(loop []*Schema) flaw {
	const maxSteps = 6
	last := loop[len(loop)-1]
	name := func(s *Schema) string {
		if s.Document == last.Document {
			return "#" + shortened(s.Pointer)
		}
		return s.Position.File + "#" + shortened(s.Pointer)
	}
	var steps []string
	for _, s := range loop[:min(len(loop), maxSteps)] {
		steps = append(steps, name(s))
	}
	if len(loop) > maxSteps {
		steps = append(steps, "...")
	}
	at := last.Position
	for _, keyword := range referenceKeywords {
		if ref := l.origins[last.ID].keyword(keyword); ref != nil {
			at = ref.at
		}
	}
	message := fmt.Sprintf("references loop without moving into a member or an item: %s -> %s",
		strings.Join(steps, " -> "), name(loop[0]))
	return flaw{last, Diagnostic{at, message}}
}

// cutSelfReferences mends a slip that published schemas contain: a definition
// that lists itself among its own allOf, anyOf or oneOf. That entry adds
// nothing to the others. It stays a loop if every document would run into it,
// since no validator can then have used the schema.
func (l *loader) cutSelfReferences() {
	needed, _ := l.entryPoints()
	unavoidable := graphOf(l.schemas, (*Schema).inPlaceEdges).reach(needed)
	referred := map[*Schema]bool{}
	for _, s := range l.schemas {
		for _, target := range s.Refs {
			referred[target] = true
		}
	}
	for id, s := range l.schemas {
		ref := l.origins[id].keyword("$ref")
		if _, always := unavoidable[id]; always || ref == nil || len(s.Refs) != 1 || ref.parent.hasDynamicRef() {
			continue
		}
		isRedundant, isAlternative := redundantEntry(ref.parent, s.Refs[0], referred)
		if !isRedundant {
			continue
		}
		l.warnings.addf(ref.at, "$ref %s leads back to the schema that it is part of, and is ignored", quoted(ref.text))
		s.Refs = nil
		if isAlternative {
			*s = Schema{ID: id, Document: s.Document, Pointer: s.Pointer, Position: s.Position, False: true}
		}
	}
}

func (v *value) hasDynamicRef() bool {
	return v.keyword("$dynamicRef") != nil || v.keyword("$recursiveRef") != nil
}

// redundantEntry tells whether only lists of schemas lead from outer down to v,
// with something else in them, and whether one of them offers a choice.
func redundantEntry(v *value, outer *Schema, referred map[*Schema]bool) (isRedundant, isAlternative bool) {
	for ; v.schema != outer; v = v.parent.parent {
		list := v.parent
		if referred[v.schema] || !list.is(arrayKind) || !slices.Contains([]string{"allOf", "anyOf", "oneOf"}, list.key) {
			return false, false
		}
		isRedundant = isRedundant || len(list.children) > 1
		isAlternative = isAlternative || list.key != "allOf"
	}
	return isRedundant, isAlternative
}
