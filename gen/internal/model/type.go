package model

import (
	"fmt"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
)

// Form is the kind of a [Type].
type Form int

// The forms of types.
const (
	Raw Form = iota
	String
	DateTime
	Bool
	Int  // Name is the Go type
	Uint // Name is the Go type
	Float
	Number // json.Number
	Null
	Slice
	Map
	Pointer
	Optional // Elem or absent: the zero value of Elem, else a nil pointer
	OrNull   // Elem or null: a nil Elem, else a nil pointer
	Nullable // Elem, null or absent
	Named    // Decl
	Imported // Path and Name
	Custom   // Name is the user's type expression, Path its import
)

// Type is a Go type, with the meaning of its nil.
type Type struct {
	Form       Form
	Elem       *Type
	Decl       *Decl
	Path, Name string
	// Object is set for an imported type that holds objects.
	Object bool
	// Defaults is set for an imported type that has ApplyDefaults.
	Defaults bool
	// Schema is where a custom type is given.
	Schema *load.Schema
}

func (d *Decl) named() *Type { return &Type{Form: Named, Decl: d} }

// Boxed tells whether the type is a struct around a custom type, on which no
// methods could be declared if it were a pointer or an interface.
func (d *Decl) Boxed() bool {
	inner := d.Underlying
	if inner != nil && inner.Form == OrNull {
		inner = inner.Elem
	}
	return inner != nil && inner.Form == Custom
}

// Core follows names to the type that says how t is stored.
func (t *Type) Core() *Type {
	for t.Form == Named && t.Decl.Underlying != nil && !t.Decl.Boxed() {
		t = t.Decl.Underlying
	}
	return t
}

// IsStruct tells whether t holds an object or a tuple in a struct.
func (t *Type) IsStruct() bool {
	core := t.Core()
	return core.Form == Named && core.Decl.Struct != nil || core.Object
}

// IsUnion tells whether t is a union.
func (t *Type) IsUnion() bool { return t.Core().Form == Named && t.Core().Decl.Union != nil }

// Nilable tells whether t has a nil that no decoded value gives.
func (t *Type) Nilable() bool {
	core := t.Core()
	return core.Form == Slice || core.Form == Map || core.Form == Custom &&
		(strings.HasPrefix(core.Name, "*") || strings.HasPrefix(core.Name, "[]") || strings.HasPrefix(core.Name, "map["))
}

// Stored returns the type that an Optional, OrNull or Nullable keeps its value in.
func (t *Type) Stored() *Type {
	direct := t.Elem.Nilable()
	switch t.Form {
	case Optional:
		direct = direct || t.Elem.IsUnion() || t.Elem.Core().Form == Raw
	case Nullable:
		direct = !t.Elem.IsStruct()
	}
	if direct {
		return t.Elem
	}
	return &Type{Form: Pointer, Elem: t.Elem}
}

// identity is equal for types that hold the same values in the same way.
func (t *Type) identity() string {
	if t.Elem != nil {
		return fmt.Sprint(t.Form, "(", t.Elem.identity(), ")")
	}
	return fmt.Sprintf("%d %p %s %s", t.Form, t.Decl, t.Path, t.Name)
}

var builtInNames = map[Form]string{String: "string", Bool: "bool", Float: "float64", Number: "json.Number", Raw: "jsonrt.Raw", DateTime: "jsonrt.DateTime", Null: "jsonrt.Null"}

// Spelling is equal for types that a type switch cannot tell apart.
func (t *Type) Spelling() string {
	switch t.Form {
	case Optional, OrNull:
		return t.Stored().Spelling()
	case Nullable:
		return "jsonrt.Nullable[" + t.Stored().Spelling() + "]"
	case Pointer:
		return "*" + t.Elem.Spelling()
	case Slice:
		return "[]" + t.Elem.Spelling()
	case Map:
		return "map[string]" + t.Elem.Spelling()
	case Named:
		return fmt.Sprintf("%p", t.Decl)
	}
	return builtInNames[t.Form] + t.Name + t.Path
}

// leaf returns the type inside any containers and wrappers.
func (t *Type) leaf() *Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

// localNames returns the words of a custom type, with qualified names in one piece.
func (t *Type) localNames() []string {
	return strings.FieldsFunc(t.Name, func(r rune) bool { return strings.ContainsRune("*[], ", r) })
}
