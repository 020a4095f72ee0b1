package load

import "slices"

// inPlaceEdges lists the fields that hold a schema for the same value, with
// Refs first.
func (s *Schema) inPlaceEdges() []**Schema {
	edges := listEdges(nil, s.Refs, s.AllOf, s.AnyOf, s.OneOf)
	edges = memberEdges(edges, s.DependentSchemas)
	return fieldEdges(edges, &s.Not, &s.If, &s.Then, &s.Else)
}

// edges lists every field that holds a subschema, with Refs first.
func (s *Schema) edges() []**Schema {
	edges := listEdges(s.inPlaceEdges(), s.PrefixItems)
	edges = memberEdges(edges, s.Properties, s.PatternProperties)
	return fieldEdges(edges, &s.Items, &s.Contains, &s.UnevaluatedItems,
		&s.AdditionalProperties, &s.UnevaluatedProperties, &s.PropertyNames)
}

// needs lists every field that holds a schema.
func (s *Schema) needs() []**Schema { return fieldEdges(s.edges(), &s.Original) }

func listEdges(edges []**Schema, lists ...[]*Schema) []**Schema {
	for _, list := range lists {
		for i := range list {
			edges = append(edges, &list[i])
		}
	}
	return edges
}

func memberEdges(edges []**Schema, lists ...[]Member) []**Schema {
	for _, list := range lists {
		for i := range list {
			edges = append(edges, &list[i].Schema)
		}
	}
	return edges
}

func fieldEdges(edges []**Schema, fields ...**Schema) []**Schema {
	for _, field := range fields {
		if *field != nil {
			edges = append(edges, field)
		}
	}
	return edges
}

// clone gives a copy whose edges can be changed.
func (s *Schema) clone() *Schema {
	c := *s
	for _, list := range []*[]*Schema{&c.Refs, &c.AllOf, &c.AnyOf, &c.OneOf, &c.PrefixItems} {
		*list = slices.Clone(*list)
	}
	for _, list := range []*[]Member{&c.Properties, &c.PatternProperties, &c.DependentSchemas} {
		*list = slices.Clone(*list)
	}
	return &c
}

// graph gives, for each schema's ID, the IDs that it leads to.
type graph [][]int

func graphOf(schemas []*Schema, edges func(*Schema) []**Schema) graph {
	g := make(graph, len(schemas))
	for id, s := range schemas {
		for _, edge := range edges(s) {
			g[id] = append(g[id], (*edge).ID)
		}
	}
	return g
}

func (g graph) reversed() graph {
	reversed := make(graph, len(g))
	for from, targets := range g {
		for _, to := range targets {
			reversed[to] = append(reversed[to], from)
		}
	}
	return reversed
}

// reach maps each ID that the starts lead to, themselves included, to the nearest start.
func (g graph) reach(starts []int) map[int]int {
	nearest := map[int]int{}
	for _, start := range starts {
		nearest[start] = start
	}
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		for _, next := range g[queue[0]] {
			if _, seen := nearest[next]; !seen {
				nearest[next] = nearest[queue[0]]
				queue = append(queue, next)
			}
		}
	}
	return nearest
}

// Reaching returns the schemas that are wanted, or hold such a one at any depth.
func (set *Set) Reaching(wanted func(*Schema) bool) map[*Schema]bool {
	holders := map[*Schema][]*Schema{}
	var queue []*Schema
	for _, s := range set.Schemas {
		for _, edge := range s.edges() {
			holders[*edge] = append(holders[*edge], s)
		}
		if wanted(s) {
			queue = append(queue, s)
		}
	}
	reaching := map[*Schema]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; !reaching[s] {
			reaching[s], queue = true, append(queue, holders[s]...)
		}
	}
	return reaching
}
