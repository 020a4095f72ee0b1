package model

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
)

// settleValidity says what each inline type accepts. That waits until all the
// places that share a type are known.
func (b *builder) settleValidity() {
	for _, s := range b.declared {
		for i, t := range s.terms {
			var common []*load.Schema
			if !s.decl.Shared {
				common = t.constraining()
			}
			for _, other := range s.others {
				common = slices.DeleteFunc(common, func(each *load.Schema) bool { return !slices.Contains(other[i].schemas, each) })
			}
			s.decl.Valid.Lists = append(s.decl.Valid.Lists, outermost(slices.Concat(t.guards, common, b.deciding(t))))
		}
	}
}

// constraining returns the schemas of t that ask for more than its kinds and its chosen branches do.
func (t term) constraining() []*load.Schema {
	open := t.open()
	return slices.DeleteFunc(slices.Clone(t.schemas), func(s *load.Schema) bool {
		rest := *s
		if rest.Types = nil; !slices.ContainsFunc(open, func(u union) bool { return u.schema == s }) {
			rest.OneOf, rest.AnyOf = nil, nil
		}
		return !facts.HasOwnRules(&rest)
	})
}
