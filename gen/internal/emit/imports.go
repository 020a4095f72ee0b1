package emit

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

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
