package model

import (
	"slices"
	"strconv"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// term is a set of values: those of some kinds that pass all of some schemas.
// A type is chosen for a list of terms, and holds the values of each.
type term struct {
	// schemas includes all that apply through $ref and allOf, outermost first.
	schemas []*load.Schema
	roots   []*load.Schema
	// decided lists the unions for which a branch is among the schemas.
	decided []union
	// guards tell the term's values from those of the other terms in its list.
	guards []*load.Schema
	kinds  jsonrt.Kind
	// loose is set if no schema says which kinds are meant.
	loose bool
}

// union is the oneOf or the anyOf of a schema.
type union struct {
	schema *load.Schema
	index  int // in facts.Unions
}

func (u union) branches() []*load.Schema { return facts.Unions(u.schema)[u.index] }

func (b *builder) term(kinds jsonrt.Kind, schemas ...*load.Schema) term {
	return b.with(term{kinds: kinds, loose: true}, schemas...)
}

// with adds schemas to t, then decides each union that has only one possible branch.
func (b *builder) with(t term, schemas ...*load.Schema) term {
	t.roots = slices.Concat(t.roots, schemas)
	t.schemas = facts.Closure(t.roots...)
	b.work += len(t.schemas)
	for _, s := range schemas {
		t.kinds &= b.facts.Kinds(s)
		t.loose = t.loose && b.facts.Kinds(s) == jsonrt.KindAny
	}
	for _, u := range t.open() {
		if possible := b.possible(u, t.kinds); len(possible) == 1 {
			return b.decide(t, u, possible[0])
		}
	}
	return t
}

func (b *builder) decide(t term, u union, branch *load.Schema) term {
	t.decided = append(slices.Clip(t.decided), u)
	return b.with(t, branch)
}

// only narrows each term to the kinds, and drops those that are left empty.
func (b *builder) only(kinds jsonrt.Kind, terms ...term) (narrowed []term) {
	for _, t := range terms {
		if t.kinds&^kinds != 0 {
			t.kinds &= kinds
			t.loose = t.loose && kinds == jsonrt.KindAny
			t = b.with(t)
		}
		if t.kinds != 0 {
			narrowed = append(narrowed, t)
		}
	}
	return narrowed
}

// mixed tells whether the values of t are of kinds that need different Go types.
func (t term) mixed() bool { return t.kinds&(t.kinds-1) != 0 && t.kinds != jsonrt.KindNumber }

func (t term) open() (unions []union) {
	for _, s := range t.schemas {
		for i := range facts.Unions(s) {
			if u := (union{s, i}); !slices.Contains(t.decided, u) {
				unions = append(unions, u)
			}
		}
	}
	return unions
}

func (b *builder) possible(u union, kinds jsonrt.Kind) []*load.Schema {
	return slices.DeleteFunc(slices.Clone(u.branches()), func(branch *load.Schema) bool {
		return b.facts.Kinds(branch)&kinds == 0
	})
}

func kindsOf(terms []term) (kinds jsonrt.Kind) {
	for _, t := range terms {
		kinds |= t.kinds
	}
	return kinds
}

// values returns a list that holds every value of t, or nil if none is known. It must not be changed.
func (b *builder) values(t term) (values []facts.Literal) {
	var source *load.Schema
	for _, s := range t.schemas {
		if (s.Enum != nil || s.Const != "") && (source == nil || len(b.facts.Values(s)) < len(values)) {
			source, values = s, b.facts.Values(s)
		}
	}
	for _, s := range t.roots {
		if values == nil {
			source, values = s, b.facts.Values(s)
		}
	}
	if values == nil || b.facts.ValueKinds(source)&^t.kinds == 0 {
		return values
	}
	return slices.DeleteFunc(slices.Clone(values), func(value facts.Literal) bool { return value.Kind&t.kinds == 0 })
}

func (t term) custom() *load.Schema {
	if i := slices.IndexFunc(t.schemas, func(s *load.Schema) bool { return s.Go.Type != "" }); i >= 0 {
		return t.schemas[i]
	}
	return nil
}

// customLacksNull tells whether t allows a null that its custom type would turn into a zero value.
func (t term) customLacksNull() bool {
	return t.kinds&jsonrt.KindNull != 0 && !slices.Contains([]string{"any", "json.RawMessage", "jsonrt.Raw"}, t.custom().Go.Type)
}

func appendIDs(key []byte, ids []int) []byte {
	slices.Sort(ids)
	for _, id := range ids {
		key = append(strconv.AppendInt(key, int64(id), 36), ' ')
	}
	return append(key, ';')
}
