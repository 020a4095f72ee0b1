package gen

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
)

// existing is what other files and packages already declare.
type existing struct {
	// names are those of the output's package.
	names []string
	types manifest
}

func (e *existing) typeOf(s *load.Schema) (listing, bool) {
	imported, ok := e.types.find(s)
	// An input gets its own types, unless they are in this very package.
	return imported, ok && (imported.Path == "" || !s.Document.Input)
}

func findExisting(config Config, set *load.Set) (*existing, error) {
	e := &existing{types: manifest{}}
	for _, library := range config.Libraries {
		used := slices.ContainsFunc(set.Documents, func(d *load.Document) bool { return !d.Input && strings.HasPrefix(d.URL, library.BaseURL) })
		if used && library.ImportPath != "" && !config.Standalone {
			if err := e.addLibrary(library); err != nil {
				return nil, err
			}
		}
	}
	for _, importPath := range config.Imports {
		if err := e.addImport(importPath, filepath.Dir(config.Output)); err != nil {
			return nil, err
		}
	}
	return e, e.addSiblings(config)
}

// addLibrary finds the names of a library's types by choosing them again.
func (e *existing) addLibrary(library Library) error {
	files, err := fs.Glob(library.FS, "*.json")
	if err != nil {
		return err
	}
	for i, file := range files {
		files[i] = library.BaseURL + file
	}
	r, err := start(Config{Schemas: files, Libraries: []Library{library}})
	if err != nil {
		return err
	}
	types, err := r.model(&existing{})
	if err != nil {
		return err
	}
	for _, line := range r.manifestLines(types, "") {
		e.types.addLine(line, "", library.ImportPath)
	}
	return nil
}

func (e *existing) addImport(pattern, from string) error {
	list := exec.Command("go", "list", "-find", "-f", "{{.ImportPath}}\n{{.Dir}}", "--", pattern)
	list.Env = append(os.Environ(), "GOPROXY=off")
	if _, err := os.Stat(from); err == nil && !strings.HasPrefix(pattern, ".") {
		list.Dir = from
	}
	var stderr bytes.Buffer
	list.Stderr = &stderr
	out, err := list.Output()
	if err != nil {
		return fmt.Errorf("cannot find the package %q to import: %w: %s", pattern, err, bytes.TrimSpace(stderr.Bytes()))
	}
	importPath, folder, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	found := false
	for _, file := range goFiles(folder) {
		found = e.types.addFile(file, importPath) || found
	}
	if !found {
		return fmt.Errorf("the package %q has no file written by amfgen; generate it first", importPath)
	}
	return nil
}

func (e *existing) addSiblings(config Config) error {
	output, _ := os.Stat(config.Output)
	for _, file := range goFiles(filepath.Dir(config.Output)) {
		if info, err := os.Stat(file); err != nil || os.SameFile(info, output) {
			continue
		}
		// A file that is being edited may not parse; what does is still taken.
		parsed, _ := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
		if parsed != nil && parsed.Name.Name == config.Package {
			e.names = append(e.names, declaredNames(parsed)...)
			e.types.addFile(file, "")
		}
	}
	return nil
}
