package emit

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"
)

// nameImports keeps the packages that generated code uses by itself clear of
// what the user's files declare, such as a function called format.
func (e *emitter) nameImports() {
	e.file.ImportName(e.Runtime, "jsonrt")
	importPaths := []string{"encoding/json", "strings", "time", e.Runtime}
	for _, below := range strings.Fields("foreign format format/idn format/regex regex/backtrack regex/dfa regex/nfa") {
		importPaths = append(importPaths, e.Runtime+"/"+below)
	}
	for _, importPath := range importPaths {
		if name := packageName(importPath); !e.model.Scope.Free(name) {
			e.file.ImportAlias(importPath, name+"pkg")
		}
	}
}

// qualified names a user's package so that no local variable hides it.
func (e *emitter) qualified(importPath, name string) *jen.Statement {
	if alias := packageName(importPath); isLocal(alias) || !e.model.Scope.Free(alias) || alias == "jsonrt" && importPath != e.Runtime {
		e.file.ImportAlias(importPath, alias+"pkg")
	}
	return jen.Qual(importPath, name)
}

// packageName is the name that jennifer imports a package by.
func packageName(importPath string) string {
	return strings.TrimLeft(notAlphanumeric.ReplaceAllString(strings.ToLower(path.Base(importPath)), ""), "0123456789")
}

var notAlphanumeric = regexp.MustCompile(`[^a-z0-9]`)

func isLocal(name string) bool {
	return slices.Contains([]string{"d", "e", "i", "m", "v", "x", "y", "at", "ok", "data", "name", "found", "value", "target", "matched"}, name)
}

// groupImports puts the standard library first, as goimports would, and drops
// the names that jennifer gives to packages of the runtime.
func groupImports(source []byte, runtime string) []byte {
	before, rest, found := bytes.Cut(source, []byte("\nimport (\n"))
	if !found {
		return source
	}
	block, after, _ := bytes.Cut(rest, []byte(")\n"))
	var standard, others []byte
	for line := range strings.Lines(string(block)) {
		name, quoted, _ := strings.Cut(line, `"`)
		importPath := strings.TrimSuffix(quoted, "\"\n")
		ours := strings.HasPrefix(importPath, runtime)
		if ours && strings.TrimSpace(name) == path.Base(importPath) {
			line = "\t\"" + quoted
		}
		if host, _, _ := strings.Cut(importPath, "/"); ours || strings.Contains(host, ".") {
			others = append(others, line...)
		} else {
			standard = append(standard, line...)
		}
	}
	if standard != nil {
		standard = append(standard, '\n')
	}
	return slices.Concat(before, []byte("\nimport (\n"), standard, others, []byte(")\n"), after)
}
