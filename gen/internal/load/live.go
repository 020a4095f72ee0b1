package load

import "slices"

// flaw is a bad pattern, or a dangling or looping reference, which matters only where it is reached.
type flaw struct {
	in *Schema
	Diagnostic
}

// entryPoints gives the IDs of the inputs' roots and definitions. Definitions
// are spare, except in a file with no rules at its root, which exists for them.
func (l *loader) entryPoints() (needed, spare []int) {
	for _, f := range l.files {
		root := f.top.root
		if !f.input || root.schema == nil {
			continue
		}
		needed = append(needed, root.schema.ID)
		list := &needed
		if root.hasRules() {
			list = &spare
		}
		for _, v := range definitionsIn(root, nil) {
			if v.schema != nil {
				*list = append(*list, v.schema.ID)
			}
		}
	}
	return needed, spare
}

// liveSchemas gives the schemas that the inputs need. A flaw is an error unless
// only spare definitions lead to it. Validators never look at those, so they
// are left out with a warning.
func (l *loader) liveSchemas() []*Schema {
	needed, spare := l.entryPoints()
	g := graphOf(l.schemas, (*Schema).needs)
	reached := g.reach(needed)

	var flawed []int
	diagnostics := map[int]Diagnostic{}
	for _, f := range l.flaws() {
		if _, matters := reached[f.in.ID]; matters {
			l.errors = append(l.errors, f.Diagnostic)
		}
		flawed = append(flawed, f.in.ID)
		diagnostics[f.in.ID] = f.Diagnostic
	}
	causes := g.reversed().reach(flawed)
	for _, id := range spare {
		if cause, broken := causes[id]; broken {
			l.warnings.addf(diagnostics[cause].Position, "%s; the unused definition %s is left out",
				diagnostics[cause].Message, quoted(*l.schemas[id].Definition))
		} else {
			needed = append(needed, id)
		}
	}

	live := g.reach(needed)
	return slices.DeleteFunc(slices.Clone(l.schemas), func(s *Schema) bool {
		_, isLive := live[s.ID]
		return !isLive
	})
}

func (l *loader) flaws() []flaw {
	flaws := append(l.findLoops(), l.badPatterns...)
	for _, ref := range l.dangling {
		flaws = append(flaws, flaw{ref.from, ref.diagnostic()})
	}
	return flaws
}
