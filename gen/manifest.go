package gen

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/model"
)

// A generated file ends with a manifest: a comment for each of its types, by
// which later runs find them.
type manifest map[schemaID]listing

type listing struct {
	model.Import
	assertsFormats bool
}

const (
	manifestPrefix = "//amfgen:type "
	// Marks end the line of a type that has ApplyDefaults, or that asserts a format.
	defaultsMark = "defaults"
	formatsMark  = "formats"
)

// schemaID is the same for a schema in every run. Its document is an absolute path or a URL.
type schemaID struct{ document, pointer string }

func (m manifest) find(s *load.Schema) (listing, bool) {
	if s.Document.Path != "" {
		absolute, _ := filepath.Abs(s.Document.Path)
		if imported, ok := m[schemaID{absolute, s.Pointer}]; ok {
			return imported, true
		}
	}
	imported, ok := m[schemaID{s.Document.URL, s.Pointer}]
	return imported, ok
}

// manifestLines gives each type's name, document and pointer. An input is
// known by its path, and its $id follows.
func (r *run) manifestLines(types *model.Model, output string) (lines []string) {
	folder, _ := filepath.Abs(filepath.Dir(output))
	for _, decl := range types.Decls {
		if !decl.Public {
			continue
		}
		document := decl.Schema.Document
		place := document.URL
		if place == "" || document.Input && document.Path != "" {
			absolute, _ := filepath.Abs(document.Path)
			relative, _ := filepath.Rel(folder, absolute)
			place = "./" + filepath.ToSlash(relative)
		}
		line := fmt.Sprintf("%s%s %+q %+q", manifestPrefix, decl.Name, place, decl.Schema.Pointer)
		if document.URL != "" && document.URL != place {
			line += fmt.Sprintf(" %+q", document.URL)
		}
		if decl.HasDefaults {
			line += " " + defaultsMark
		}
		if r.assertsFormats[decl.Schema] {
			line += " " + formatsMark
		}
		lines = append(lines, line)
	}
	return lines
}

func (m manifest) addFile(file, importPath string) (found bool) {
	source, _ := os.ReadFile(file)
	folder, _ := filepath.Abs(filepath.Dir(file))
	for line := range strings.Lines(string(source)) {
		if strings.HasPrefix(line, manifestPrefix) {
			m.addLine(line, folder, importPath)
			found = true
		}
	}
	return found
}

func (m manifest) addLine(line, folder, importPath string) {
	var name, place, pointer, url string
	if n, _ := fmt.Sscanf(line, manifestPrefix+"%s %q %q %q", &name, &place, &pointer, &url); n < 3 || place == "" || !token.IsIdentifier(name) {
		return
	}
	if strings.HasPrefix(place, "./") {
		place = filepath.Join(folder, filepath.FromSlash(place))
	}
	marks := strings.Fields(line[strings.LastIndexByte(line, '"')+1:])
	imported := listing{model.Import{Path: importPath, Name: name, HasDefaults: slices.Contains(marks, defaultsMark)}, slices.Contains(marks, formatsMark)}
	m[schemaID{place, pointer}] = imported
	// Within a package the path decides, since people copy a schema without changing its $id.
	if url != "" && importPath != "" {
		m[schemaID{url, pointer}] = imported
	}
}
