package load

import (
	"fmt"
	"maps"
	"slices"
)

// maxCopies bounds the copies for dynamic scopes, whose number can be
// exponential in the number of anchors.
const maxCopies = 20_000

// dynamicRef says that from.Refs[index] gives way to the outermost schema in
// the dynamic scope that has the anchor.
type dynamicRef struct {
	from   *Schema
	index  int
	anchor string
}

// dynamicTargets lists, for each anchor that a dynamic reference names, the
// schemas that could answer to it.
func (l *loader) dynamicTargets() map[string][]*value {
	targets := map[string][]*value{}
	for _, ref := range l.dynamicRefs {
		targets[ref.anchor] = nil
	}
	for _, r := range l.usedResources {
		for anchor, v := range r.dynamicAnchors {
			if list, named := targets[anchor]; named {
				targets[anchor] = append(list, v)
			}
		}
	}
	return targets
}

func (l *loader) buildDynamicTargets() {
	targets := l.dynamicTargets()
	for _, anchor := range slices.Sorted(maps.Keys(targets)) {
		for _, v := range targets[anchor] {
			l.build(v)
		}
	}
}

// scope binds anchors to their outermost schemas.
type scope map[string]*Schema

type variantKey struct {
	id    int
	scope string
}

type variant struct {
	schema *Schema
	scope  scope
}

// specializer replaces dynamic references with plain ones. A schema gets one
// variant for each way in which the anchors that it can reach are bound.
type specializer struct {
	*loader
	// written holds the edges from before any was changed.
	written graph
	refs    map[[2]int]string
	// anchors lists, for each schema's ID, the anchors that it depends on.
	anchors  map[int][]string
	variants map[variantKey]*Schema
	queue    []variant
}

func (l *loader) specialize() {
	if len(l.dynamicRefs) == 0 {
		return
	}
	p := specializer{
		loader: l, written: graphOf(l.schemas, (*Schema).edges),
		refs: map[[2]int]string{}, anchors: map[int][]string{}, variants: map[variantKey]*Schema{},
	}
	p.findDependents()
	for _, id := range slices.Sorted(maps.Keys(p.anchors)) {
		s := l.schemas[id]
		own, key := p.enter(nil, s)
		p.variants[key] = s
		p.queue = append(p.queue, variant{s, own})
	}
	for ; len(p.queue) > 0; p.queue = p.queue[1:] {
		if len(l.schemas)-len(p.written) > maxCopies {
			l.errors.addf(l.dynamicRefs[0].from.Position,
				"dynamic references resolve in so many ways that they need more than %d copies of schemas", maxCopies)
			return
		}
		p.rewire(p.queue[0])
	}
}

// findDependents passes over anchors with one possible target, which are static.
func (p *specializer) findDependents() {
	targets := p.dynamicTargets()
	dependents := p.written.reversed()
	users := map[string][]int{}
	for _, ref := range p.dynamicRefs {
		if len(targets[ref.anchor]) > 1 {
			p.refs[[2]int{ref.from.ID, ref.index}] = ref.anchor
			users[ref.anchor] = append(users[ref.anchor], ref.from.ID)
		}
	}
	// A further node for each anchor stands between its users and its targets.
	for anchor, ids := range users {
		for _, v := range targets[anchor] {
			dependents[v.schema.ID] = append(dependents[v.schema.ID], len(dependents))
		}
		dependents = append(dependents, ids)
	}
	for _, anchor := range slices.Sorted(maps.Keys(users)) {
		for id := range dependents.reach(users[anchor]) {
			if id < len(p.written) {
				p.anchors[id] = append(p.anchors[id], anchor)
			}
		}
	}
}

// enter gives the scope inside s, cut down to the anchors that matter there.
func (p *specializer) enter(outer scope, s *Schema) (scope, variantKey) {
	inner := scope{}
	var key []byte
	for i, anchor := range p.anchors[s.ID] {
		bound := outer[anchor]
		if own := p.origins[s.ID].resource.dynamicAnchors[anchor]; bound == nil && own != nil {
			bound = own.schema
		}
		if bound != nil {
			inner[anchor] = bound
			key = fmt.Appendf(key, "%d=%d ", i, bound.ID)
		}
	}
	return inner, variantKey{s.ID, string(key)}
}

func (p *specializer) rewire(v variant) {
	id := v.schema.written().ID
	for i, edge := range v.schema.edges() {
		target := p.schemas[p.written[id][i]]
		if anchor, dynamic := p.refs[[2]int{id, i}]; dynamic && v.scope[anchor] != nil {
			target = v.scope[anchor]
		}
		*edge = p.variantOf(target, v.scope)
	}
}

func (p *specializer) variantOf(s *Schema, outer scope) *Schema {
	if len(p.anchors[s.ID]) == 0 {
		return s
	}
	inner, key := p.enter(outer, s)
	if p.variants[key] == nil {
		c := s.clone()
		c.Original = s
		p.add(c, p.origins[s.ID])
		p.variants[key] = c
		p.queue = append(p.queue, variant{c, inner})
	}
	return p.variants[key]
}

// written gives the schema that s is a copy of, or s itself.
func (s *Schema) written() *Schema {
	if s.Original != nil {
		return s.Original
	}
	return s
}
