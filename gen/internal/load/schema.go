// Package load reads schema files of any supported draft and gives one graph
// of schemas in which every reference is resolved and the drafts no longer differ.
package load

// Schema is one schema in 2020-12 terms. It holds only the keywords that are
// in force: what its draft or vocabulary ignores is left at the zero value.
// The schema true is a Schema with no keywords.
type Schema struct {
	// ID is unique in a Set, and the same from run to run.
	ID int
	// Document and Pointer say where the schema is written. Pointer is a JSON
	// Pointer, not percent-encoded.
	Document *Document
	Pointer  string
	Position Position
	// Original is set on a copy that was made because a dynamic reference below
	// it resolves differently here than when the schema is used by itself.
	Original *Schema
	// Definition is the schema's key, if it is a member of $defs or definitions.
	Definition *string

	False bool

	// Refs holds the targets of $ref, $dynamicRef and $recursiveRef.
	Refs                []*Schema
	AllOf, AnyOf, OneOf []*Schema
	Not, If, Then, Else *Schema

	// Types, Enum and Required hold no value twice.
	// Types is nil without a type keyword.
	Types []string
	// Enum is nil without the keyword, and empty for one that allows nothing.
	Enum  []JSON
	Const JSON

	Minimum, Maximum, ExclusiveMinimum, ExclusiveMaximum, MultipleOf JSON

	// Counts too large for an int32 are held as math.MaxInt32.
	MinLength, MaxLength         *int
	MinItems, MaxItems           *int
	MinContains, MaxContains     *int
	MinProperties, MaxProperties *int

	Pattern *string
	Format  string
	// AssertFormat tells whether Format is a rule or only an annotation.
	AssertFormat bool

	PrefixItems []*Schema
	// Items applies to the items after PrefixItems.
	Items    *Schema
	Contains *Schema
	// ContainsEvaluates is set from 2020-12 on, where unevaluatedItems passes
	// over the items that match Contains.
	ContainsEvaluates bool
	UnevaluatedItems  *Schema
	UniqueItems       bool

	// Lists of members keep the order in which they are written. A name is in
	// DependentSchemas or DependentRequired twice if dependencies has it too.
	Properties, PatternProperties, DependentSchemas []Member
	AdditionalProperties, UnevaluatedProperties     *Schema
	PropertyNames                                   *Schema
	Required                                        []string
	DependentRequired                               []Dependency

	// OldKeywords maps a 2020-12 keyword to the one that the source spells in
	// its place, such as items to additionalItems, for error locations.
	OldKeywords map[string]string

	// Annotations are kept even beside a $ref that hides its siblings.
	Title, Description string
	Default            JSON
	Deprecated         bool
	DeprecationReason  string
	Go                 GoOptions
}

// JSON is the compact text of a value, with numbers spelt as in the source.
// It is empty for an absent keyword.
type JSON string

// Member is a named subschema.
type Member struct {
	Name   string
	Schema *Schema
}

// Dependency lists the members that must accompany the member Name.
type Dependency struct {
	Name     string
	Required []string
}

// GoOptions holds the x-go-* keywords, from the schema or from an override.
type GoOptions struct {
	Name       string            // x-go-name: of a definition's type, or of a property's field
	TypeName   string            // x-go-type-name: of the type that an inline schema gives
	Type       string            // x-go-type: a Go type expression, such as uuid.UUID
	ImportPath string            // x-go-type-import: path
	ImportName string            // x-go-type-import: name
	Tags       map[string]string // x-go-extra-tags, or x-oapi-codegen-extra-tags
	EnumNames  []string          // x-enum-varnames: one for each of Enum
	KeepOrder  bool              // x-go-keep-order
}

// Document is one schema file.
type Document struct {
	// Path is the file as the user would name it. It is empty for a built-in one.
	Path string
	// URL is the root's absolute $id, else the URL that the document was asked
	// for by. It is empty for a local file with neither.
	URL string
	// Name stands for the document in generated code: its base name, with as
	// many parent folders as tell it from the others. It is never an absolute path.
	Name string
	// Input is set for the files that the user named, or named the folder of.
	Input bool
	// Root is nil only if the document is no input and nothing refers to its root.
	Root *Schema
	// Definitions holds members of $defs and definitions at any depth, in source
	// order: all of them for an input, else those that are referred to. An unused
	// one with a dangling or looping reference is left out, with a warning.
	Definitions []*Schema
}

// Set is everything that one run reads.
type Set struct {
	// Documents has the inputs first, in the order given.
	Documents []*Document
	// Schemas is indexed by ID.
	Schemas  []*Schema
	Warnings Diagnostics
}

// Position is a place in a file. Lines and columns count from 1, columns in
// characters. Both are 0 for the file as a whole.
type Position struct {
	File         string
	Line, Column int
}
