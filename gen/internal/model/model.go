// Package model chooses the Go types that hold valid values, and their names.
//
// A type may hold more than its schema allows, since checks decide validity,
// but never less: every valid value must survive decoding and encoding.
package model

import (
	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/names"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Model is the types of one run.
type Model struct {
	// Decls is in the order of the schemas.
	Decls []*Decl
	// Scope holds the package's names, for the emitter to add its own to.
	Scope *names.Scope
	// NameOf suggests a name for what belongs to a schema.
	NameOf func(*load.Schema) string
	// Properties counts the declared properties, and RawProperties lists those
	// that are held as raw JSON although their schema constrains them.
	Properties    int
	RawProperties []*load.Schema
	Warnings      load.Diagnostics
}

// Decl is a type declaration. It has a Struct, a Union or an Underlying type.
type Decl struct {
	Name string
	// Schema gives the documentation. For a Public type it is also the check.
	Schema *load.Schema
	// Public is set for a root or a definition.
	Public bool
	// Shared is set for a union of bare kinds, which belongs to no one schema.
	Shared bool
	// Valid says what a type that is not Public accepts.
	Valid Validity

	Struct     *Struct
	Union      *Union
	Underlying *Type
	// Alias is set if the type is Underlying by another name.
	Alias     bool
	Constants []Constant
	// HasDefaults is set if ApplyDefaults has anything to do.
	HasDefaults bool

	wish string // the name, before collisions are settled
}

// Validity is met by a value of one of the Kinds that passes every schema in one of the Lists.
type Validity struct {
	Kinds jsonrt.Kind
	Lists [][]*load.Schema
}

// Constant is a named value of an enum.
type Constant struct {
	Name        string
	Value       facts.Literal
	Description string

	title, given string
}

// Struct holds an object, or an array of fixed length.
type Struct struct {
	// Tuple is set if the fields are the items of an array.
	Tuple  bool
	Fields []*Field
	// Groups hold the other members. A member goes to the first that takes it.
	Groups []*Group
	// Order names the field that keeps the order of members, if there is one.
	Order string
	// NonObject names the field that holds a value of another kind, if one is valid.
	NonObject string
}

// Field is a declared member.
type Field struct {
	Name   string
	Member string
	// Type is nil for a required const, which needs no field: Name is then that of a method.
	Type  *Type
	Const facts.Literal
	// Guards, if any, are schemas of which the value must pass one to fit Type.
	// A value that passes none goes to the struct's groups.
	Guards []*load.Schema
	// Schemas declare the member; the first is the most specific.
	Schemas []*load.Schema
	// Default is set only if it is valid.
	Default load.JSON
	// Nested is set if ApplyDefaults goes on into the value that Default gave.
	Nested bool

	always int // how many of Schemas apply to every object
}

// Group is a map of the members whose names match one of Patterns, or, with no
// patterns, of all that are left.
type Group struct {
	Name     string
	Patterns []load.Member
	Elem     *Type
}

// Union holds one of several types.
type Union struct {
	Variants []*Type
	// Options say which values go to which variant, the preferred first.
	Options []Option
}

// Option leads to a variant of a union.
type Option struct {
	Variant int
	facts.Branch
	// Guards are the schemas that the value must pass.
	Guards []*load.Schema
	// Declared is the sorted names of the members that the variant declares.
	Declared []string
}

// Import is a type that was generated into another package, or, with no Path,
// into another file of this one.
type Import struct {
	Path, Name  string
	HasDefaults bool
}

// Options steer [Build].
type Options struct {
	// Wanted are the roots and definitions to declare, with all that they need.
	Wanted []*load.Schema
	// Root is the name of the first input's root, if the user gave one.
	Root        string
	Initialisms []string
	KeepOrder   bool
	// Taken holds the names that other files of the package declare.
	Taken []string
	// Imported tells whether a root or definition already has a type.
	Imported func(*load.Schema) (Import, bool)
	// Accepts tells whether a value is valid.
	Accepts func(*load.Schema, load.JSON) bool
}
