package model

import (
	"cmp"
	"slices"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

type builder struct {
	Options
	*namer
	set   *load.Set
	facts *facts.Facts
	model *Model

	public map[*load.Schema]*Decl
	inline map[string]*slot
	// declared lists the inline types that got a declaration.
	declared []*slot
	// pending fills in declarations. Putting that off is what ends recursion.
	pending []func()
	work    int

	shapes      map[schemaKinds]bool
	refinements map[refinement]bool
	shapeKeys   map[schemaKinds]string
	ownsStructs map[*load.Schema]bool
	wrapsNulls  map[*load.Schema]bool
	heldAsRaw   map[*load.Schema]bool
}

// Build chooses the types for the wanted schemas. The error is [load.Diagnostics].
func Build(set *load.Set, f *facts.Facts, options Options) (*Model, error) {
	b := &builder{
		Options: options, namer: newNamer(set, f, options), set: set, facts: f, model: &Model{},
		public: map[*load.Schema]*Decl{}, inline: map[string]*slot{},
		shapes: map[schemaKinds]bool{}, refinements: map[refinement]bool{}, shapeKeys: map[schemaKinds]string{},
		ownsStructs: map[*load.Schema]bool{}, wrapsNulls: map[*load.Schema]bool{}, heldAsRaw: map[*load.Schema]bool{},
	}
	for _, s := range options.Wanted {
		b.named(s)
	}
	for ; len(b.pending) > 0; b.pending = b.pending[1:] {
		b.pending[0]()
	}
	if b.exhausted() {
		b.model.Warnings = append(b.model.Warnings, load.Diagnostic{
			Position: options.Wanted[0].Position,
			Message:  "the schemas combine in too many ways to give each a type, so some values are held as raw JSON; validation is still exact",
		})
	}
	b.settleValidity()
	b.sortDecls()
	b.settleNullables()
	b.breakCycles()
	b.findDefaults()
	b.countRaw()
	return b.model, b.settleNames()
}

// exhausted tells whether schemas have been combined far more than real ones need.
func (b *builder) exhausted() bool {
	return b.work > 2_000_000+200*len(b.set.Schemas) || len(b.model.Decls) > 2000+2*len(b.set.Schemas)
}

func isDefinition(s *load.Schema) bool {
	return s.Original == nil && (s.Definition != nil || s == s.Document.Root)
}

// aliased returns the definition that s is another name for, or nil.
func aliased(s *load.Schema) *load.Schema {
	if target := facts.Forwarded(s); target != nil && isDefinition(target) && s.Go.Type == "" {
		return target
	}
	return nil
}

// named returns the type of a root or definition.
func (b *builder) named(s *load.Schema) *Type {
	if imported, ok := b.Imported(s); ok {
		return &Type{Form: Imported, Path: imported.Path, Name: imported.Name, Object: b.ownsStruct(s), Defaults: imported.HasDefaults}
	}
	if b.public[s] == nil {
		decl := &Decl{Schema: s, Public: true, wish: b.nameOf(s)}
		b.public[s], b.model.Decls = decl, append(b.model.Decls, decl)
		b.pending = append(b.pending, func() { b.declare(decl) })
	}
	return b.public[s].named()
}

func (b *builder) declare(decl *Decl) {
	if target := aliased(decl.Schema); target != nil {
		decl.Underlying, decl.Alias = b.named(target), true
		return
	}
	owner := &slot{decl: decl}
	typ, nullable := b.hold([]term{b.term(jsonrt.KindAny, decl.Schema)}, site{decl.wish, owner})
	if nullable {
		typ = &Type{Form: OrNull, Elem: typ}
	}
	owner.fill(typ)
}

// settleNullables gives a definition that allows null, and has no nil to stand
// for it, a struct: a named pointer type could have no methods.
func (b *builder) settleNullables() {
	for _, decl := range b.model.Decls {
		if t := decl.Underlying; t != nil && t.Form == OrNull && !t.Elem.Nilable() && !decl.Boxed() {
			t.Form = Nullable
		}
	}
}

func (b *builder) sortDecls() {
	documents := map[*load.Document]int{}
	for i, document := range b.set.Documents {
		documents[document] = i
	}
	slices.SortStableFunc(b.model.Decls, func(x, y *Decl) int {
		s, t := x.Schema, y.Schema
		return cmp.Or(cmp.Compare(documents[s.Document], documents[t.Document]),
			cmp.Compare(s.Position.Line, t.Position.Line), cmp.Compare(s.Position.Column, t.Position.Column), unionsFirst(x, y))
	})
}

// breakCycles makes a pointer of each field by which a struct would contain itself.
func (b *builder) breakCycles() {
	open, done := map[*Decl]bool{}, map[*Decl]bool{}
	var visit func(*Decl)
	visit = func(decl *Decl) {
		if done[decl] || decl.Struct == nil {
			return
		}
		open[decl] = true
		for _, field := range decl.Struct.Fields {
			if field.Type == nil || field.Type.Core().Form != Named {
				continue
			}
			if inner := field.Type.Core().Decl; open[inner] {
				field.Type = &Type{Form: Pointer, Elem: field.Type}
			} else {
				visit(inner)
			}
		}
		open[decl], done[decl] = false, true
	}
	for _, decl := range b.model.Decls {
		visit(decl)
	}
}

func (b *builder) countRaw() {
	var declared []*load.Schema
	for _, decl := range b.model.Decls {
		if decl.Struct == nil || decl.Struct.Tuple {
			continue
		}
		for _, field := range decl.Struct.Fields {
			for _, s := range field.Schemas {
				if _, seen := b.heldAsRaw[s]; !seen {
					declared = append(declared, s)
				}
				b.heldAsRaw[s] = b.heldAsRaw[s] || field.Type != nil && isBareRaw(field.Type)
			}
		}
	}
	b.model.Properties = len(declared)
	b.model.RawProperties = slices.DeleteFunc(declared, func(s *load.Schema) bool {
		return !b.heldAsRaw[s] || b.facts.Trivial(s) || b.facts.Kinds(s) == 0
	})
}

func isBareRaw(t *Type) bool {
	switch t.Form {
	case Optional, OrNull, Nullable:
		return isBareRaw(t.Elem)
	case Named:
		return t.Decl.Constants == nil && t.Decl.Underlying != nil && isBareRaw(t.Decl.Underlying)
	}
	return t.Form == Raw
}
