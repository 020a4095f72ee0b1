package gen

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/model"
)

// A generated file ends with a manifest: a comment for each of its types, by
// which later runs find them.
type manifest map[schemaID]model.Import

const (
	manifestPrefix = "//amfgen:type "
	// defaultsMark ends the line of a type that has ApplyDefaults.
	defaultsMark = " defaults"
)

// schemaID is the same for a schema in every run: its document's URL, else its
// absolute path, and its pointer.
type schemaID struct{ document, pointer string }

func idOf(s *load.Schema) schemaID {
	document := s.Document.URL
	if document == "" {
		document, _ = filepath.Abs(s.Document.Path)
	}
	return schemaID{document, s.Pointer}
}

func manifestLines(types *model.Model, output string) (lines []string) {
	folder, _ := filepath.Abs(filepath.Dir(output))
	for _, decl := range types.Decls {
		if !decl.Public {
			continue
		}
		id := idOf(decl.Schema)
		if decl.Schema.Document.URL == "" {
			relative, _ := filepath.Rel(folder, id.document)
			id.document = "./" + filepath.ToSlash(relative)
		}
		line := fmt.Sprintf("%s%s %+q %+q", manifestPrefix, decl.Name, id.document, id.pointer)
		if decl.HasDefaults {
			line += defaultsMark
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
	var name string
	var id schemaID
	if _, err := fmt.Sscanf(line, manifestPrefix+"%s %q %q", &name, &id.document, &id.pointer); err != nil || !token.IsIdentifier(name) {
		return
	}
	if strings.HasPrefix(id.document, "./") {
		id.document = filepath.Join(folder, filepath.FromSlash(id.document))
	}
	m[id] = model.Import{Path: importPath, Name: name, HasDefaults: strings.HasSuffix(strings.TrimSpace(line), defaultsMark)}
}
