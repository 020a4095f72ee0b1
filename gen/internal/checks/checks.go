// Package checks decides what must be tested for a value to be valid. Its
// functions are written out as Go by package emit, or run as they are.
package checks

import (
	"reflect"
	"runtime"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/formats"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/pattern"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Func is one check: all its steps, in order. A nil Func accepts everything.
type Func struct {
	// Schema is what the function is named after.
	Schema *load.Schema
	Steps  []Step
	// Marks is set if the function only marks what an unevaluated keyword may skip.
	Marks bool
	// Once is set if the function could be asked about one value so often that
	// its answers must be remembered.
	Once bool
	// Uses counts the places that refer to the function.
	Uses int

	building bool
	work     int
	bound    jsonrt.Check
}

// Step is a [Keyword], a [Call], [Members], [Items], a [KindSwitch] or a [TagSwitch].
type Step interface {
	// cost bounds how many functions the step applies to any one value.
	cost() int
	bind() jsonrt.Check
}

// Keyword calls a method of [jsonrt.Doc] with the value and Args. An argument is
// a string, []string, int, [jsonrt.Kind], [Location], *Func, []*Func, *Enum,
// *Pattern or [formats.Format].
type Keyword struct {
	method any
	Args   []any
}

// Method returns the method's name.
func (k Keyword) Method() string {
	name := runtime.FuncForPC(reflect.ValueOf(k.method).Pointer()).Name()
	return name[strings.LastIndexByte(name, '.')+1:]
}

// Call applies another function to the same value.
type Call struct{ Func *Func }

// Members is one loop over the members of an object.
type Members struct {
	Named    []NamedMember
	Patterns []PatternMember
	// Rest applies to the members that are neither named nor matched.
	Rest *Func
	// Names applies to every name.
	Names *Func
	// Missing reports the required members, when the loop found too few.
	Missing Step
}

// NamedMember is a member that a schema names.
type NamedMember struct {
	Name     string
	Required bool
	// Declared is false for a name that is only required, to which Rest still applies.
	Declared bool
	Check    *Func
}

// PatternMember applies Check to the members whose names match.
type PatternMember struct {
	Pattern *Pattern
	Check   *Func
}

// Items is one loop over the items of an array.
type Items struct {
	Prefix []*Func
	Rest   *Func
}

// KindSwitch takes the one step that is for the value's kind.
type KindSwitch struct {
	Cases   []KindCase
	Default Step
}

// KindCase is a case of a [KindSwitch].
type KindCase struct {
	Kinds jsonrt.Kind
	Step  Step
}

// TagSwitch takes the one step that is for the value of the member Name.
type TagSwitch struct {
	Name    string
	Cases   []TagCase
	Default Step
}

// TagCase is a case of a [TagSwitch].
type TagCase struct {
	Values []string
	Step   Step
}

// Location is a place in a schema file, for error reports.
type Location string

// LocationOf returns the place of s.
func LocationOf(s *load.Schema) Location { return Location(s.Document.Name + "#" + s.Pointer) }

// Enum is a table of allowed values.
type Enum struct {
	Schema *load.Schema // the first to use it
	Values jsonrt.Enum
}

// Pattern is a compiled regular expression.
type Pattern struct {
	Schema   *load.Schema // the first to use it
	Source   string
	Compiled *pattern.Pattern
}

// Format is the check of an asserted format.
type Format = formats.Format
