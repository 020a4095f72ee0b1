package load

import (
	"path"
	"slices"
	"strings"
)

// definitionsIn lists the definitions at and below v, in source order.
func definitionsIn(v *value, found []*value) []*value {
	if v.definition {
		found = append(found, v)
	}
	for _, child := range v.children {
		found = definitionsIn(child, found)
	}
	return found
}

// liveSchemas gives the schemas that the inputs need. A dangling reference is
// an error, unless only definitions that the roots never use lead to it: those
// are left out, as validators never look at them. In a file with no rules at its
// root the definitions are the whole point, so none is left out.
func (l *loader) liveSchemas() []*Schema {
	var needed, spare []int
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
	g := graphOf(l.schemas)
	live := g.reach(append(needed, l.soundDefinitions(g, g.reach(needed), spare)...))
	return slices.DeleteFunc(slices.Clone(l.schemas), func(s *Schema) bool {
		_, isLive := live[s.ID]
		return !isLive
	})
}

// soundDefinitions reports the dangling references, and gives the spare
// definitions that lead to none.
func (l *loader) soundDefinitions(g graph, needed map[int]int, spare []int) []int {
	var dangling []int
	faults := map[int]Diagnostic{}
	for _, ref := range l.dangling {
		if _, isNeeded := needed[ref.from.ID]; isNeeded {
			l.errors = append(l.errors, ref.diagnostic())
		}
		dangling = append(dangling, ref.from.ID)
		faults[ref.from.ID] = ref.diagnostic()
	}
	causes := g.reversed().reach(dangling)
	return slices.DeleteFunc(spare, func(id int) bool {
		cause, broken := causes[id]
		if broken {
			l.warnings.addf(faults[cause].Position, "%s; the unused definition %s is left out",
				faults[cause].Message, quoted(*l.schemas[id].Definition))
		}
		return broken
	})
}

func (l *loader) assemble(schemas []*Schema) *Set {
	set := &Set{Schemas: schemas, Warnings: l.warnings.sorted()}
	live := map[*Schema]bool{}
	used := map[*Document]bool{}
	for id, s := range schemas {
		s.ID, live[s], used[s.Document] = id, true, true
	}
	files := slices.DeleteFunc(l.files, func(f *file) bool { return !used[f.document] })
	for _, f := range files {
		if root := f.top.root.schema; live[root] {
			f.document.Root = root
		}
		for _, v := range definitionsIn(f.top.root, nil) {
			if live[v.schema] {
				f.document.Definitions = append(f.document.Definitions, v.schema)
			}
		}
		set.Documents = append(set.Documents, f.document)
	}
	nameDocuments(files)
	return set
}

// nameDocuments gives each file the shortest end of its location that no other has.
func nameDocuments(files []*file) {
	owners := map[string]map[*source]bool{}
	for _, f := range files {
		for _, name := range f.possibleNames() {
			if owners[name] == nil {
				owners[name] = map[*source]bool{}
			}
			owners[name][f.source] = true
		}
	}
	for _, f := range files {
		for _, name := range f.possibleNames() {
			f.document.Name = name
			if len(owners[name]) == 1 {
				break
			}
		}
	}
}

func (s *source) possibleNames() []string {
	whole := s.location.Host + "/" + s.location.Path + s.location.Opaque
	if s.path != "" {
		whole = fileURL(s.path).Path
	}
	var names []string
	name := ""
	for _, part := range slices.Backward(strings.FieldsFunc(whole, func(r rune) bool { return r == '/' })) {
		name = path.Join(part, name)
		names = append(names, name)
	}
	return names
}
