package gen

import (
	"slices"

	"github.com/amfkit/amfkit/gen/internal/checks"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/model"
)

// Result is what a run produced. Nothing has been written yet.
type Result struct {
	// Files holds each file's content by its path.
	Files map[string][]byte
	// Obsolete lists the files of an earlier copy of the runtime that it no longer has.
	Obsolete []string
	// Warnings are lines of the form file:line:col: warning: sentence, or, about the output, file: warning: sentence.
	Warnings []string
	// Types gives the Go name of each root and definition by its location, such
	// as order.json# and order.json#/$defs/item.
	Types map[string]string
	// Properties counts the declared properties. RawProperties has the locations
	// of those that are held as raw JSON although their schema constrains them.
	Properties    int
	RawProperties []string
}

func (r *run) describe(types *model.Model) *Result {
	result := &Result{Types: map[string]string{}, Properties: types.Properties, Warnings: warningLines(slices.Concat(r.set.Warnings, types.Warnings))}
	for _, decl := range types.Decls {
		if decl.Public {
			result.Types[string(checks.LocationOf(decl.Schema))] = decl.Name
		}
	}
	for _, s := range types.RawProperties {
		result.RawProperties = append(result.RawProperties, string(checks.LocationOf(s)))
	}
	return result
}

func warningLines(warnings load.Diagnostics) (lines []string) {
	for _, warning := range warnings {
		warning.Message = "warning: " + warning.Message
		lines = append(lines, warning.String())
	}
	return lines
}
