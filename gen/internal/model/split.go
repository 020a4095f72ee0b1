package model

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// splitter finds the leaves of whole: a term for each way to decide its unions.
type splitter struct {
	*builder
	whole    term
	leaves   []term
	paths    map[string]bool
	branches map[*load.Schema]bool
	deepest  int
}

// leaves returns t itself if its unions multiply, as they do in a chain that
// doubles at each link. One struct then holds the members of all branches.
func (b *builder) leaves(t term) []term {
	s := &splitter{builder: b, whole: t, paths: map[string]bool{}, branches: map[*load.Schema]bool{}}
	if s.split(t, nil, 0); s.multiplies() {
		return []term{t}
	}
	return s.leaves
}

func (s *splitter) multiplies() bool {
	const maxDepth, sparePaths = 8, 32
	return s.deepest > maxDepth || len(s.paths) > 2*len(s.branches)+sparePaths
}

// split adds the leaves of t, which was last reached by taking branch.
func (s *splitter) split(t term, branch *load.Schema, depth int) {
	if s.deepest = max(s.deepest, depth); t.kinds == 0 {
		return
	}
	if branch != nil {
		// A union that is reached along several paths is split once.
		key := s.typeKey(t) + strconv.Itoa(cmp.Or(facts.Forwarded(branch), branch).ID)
		if s.paths[key] {
			return
		}
		s.paths[key], s.branches[branch] = true, true
	}
	if u, ok := s.unionToSplit(t); ok {
		for _, next := range s.possible(u, t.kinds) {
			if !s.multiplies() {
				s.split(s.decide(t, u, next), next, depth+1)
			}
		}
		return
	}
	if branch != nil {
		added := slices.DeleteFunc(s.deciding(t), func(each *load.Schema) bool { return slices.Contains(s.whole.schemas, each) })
		t.guards = outermost(slices.Concat(t.guards, []*load.Schema{branch}, added))
	}
	s.leaves = append(s.leaves, t)
}

// unionToSplit returns the union whose branches should become variants. Where
// none should, their members become optional fields of one struct.
func (b *builder) unionToSplit(t term) (union, bool) {
	const maxCombinations, maxCopiedFields = 16, 200
	unions := b.shapingUnions(t)
	if len(unions) == 0 || t.custom() != nil || b.exhausted() {
		return union{}, false
	}
	combinations, shared := 1, 0
	for _, u := range unions {
		combinations = min(combinations*len(b.possible(u, t.kinds)), maxCombinations+1)
	}
	if len(unions) > 1 && combinations > maxCombinations {
		return union{}, false
	}
	for _, s := range t.schemas {
		shared += len(s.Properties)
	}
	objects := b.possible(unions[0], t.kinds&jsonrt.KindObject)
	return unions[0], shared == 0 || len(objects) < 2 || shared*len(objects) <= maxCopiedFields && b.distinctObjects(objects)
}

// distinctObjects tells whether branches are things in their own right, with a
// tag or a name and members of their own, rather than parts of one thing.
func (b *builder) distinctObjects(schemas []*load.Schema) bool {
	branches, named := make([]facts.Branch, len(schemas)), true
	for i, s := range schemas {
		branches[i] = facts.Branch{Kinds: jsonrt.KindObject, Object: b.facts.Object(s)}
		named = named && len(branches[i].Object.Required) > 0 && len(s.Refs) > 0 && b.shapesDeeply(s.Refs[0], jsonrt.KindObject)
	}
	return named || facts.Dispatch(branches)[0].Tag != nil
}
