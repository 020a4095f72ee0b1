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
