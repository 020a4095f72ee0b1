package gen

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/model"
)

// existing is what other files and packages already declare.
type existing struct {
	// names are those of the output's package.
	names []string
	types map[schemaID]model.Import
}

// schemaID is the same for a schema in every run: its document's URL, else its
// absolute path, and its pointer.
type schemaID struct{ document, pointer string }

func (e *existing) typeOf(s *load.Schema) (model.Import, bool) {
	document := s.Document.URL
	if document == "" {
		document, _ = filepath.Abs(s.Document.Path)
	}
	imported, ok := e.types[schemaID{document, s.Pointer}]
	// An input gets its own types, unless they are in this very package.
	return imported, ok && (imported.Path == "" || !s.Document.Input)
}

// A generated file ends with a manifest: a comment for each of its types, by
// which later runs find them.
const manifestPrefix = "//amfgen:type "

func manifest(types *model.Model, output string) (lines []string) {
	folder, _ := filepath.Abs(filepath.Dir(output))
	for _, decl := range types.Decls {
		if !decl.Public {
			continue
		}
		document := decl.Schema.Document.URL
		if document == "" {
			absolute, _ := filepath.Abs(decl.Schema.Document.Path)
			relative, _ := filepath.Rel(folder, absolute)
			document = "./" + filepath.ToSlash(relative)
		}
		lines = append(lines, fmt.Sprintf("%s%s %+q %+q", manifestPrefix, decl.Name, document, decl.Schema.Pointer))
	}
	return lines
}

func findExisting(config Config, set *load.Set) (*existing, error) {
	e := &existing{types: map[schemaID]model.Import{}}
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
	for _, line := range manifest(types, "") {
		e.addManifestLine(line, "", library.ImportPath)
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
		found = e.addManifest(file, importPath) || found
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
			e.addManifest(file, "")
		}
	}
	return nil
}

func goFiles(folder string) (files []string) {
	entries, _ := os.ReadDir(folder) // a folder that does not exist yet has none
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_' {
			files = append(files, filepath.Join(folder, name))
		}
	}
	return files
}

func (e *existing) addManifest(file, importPath string) (found bool) {
	source, _ := os.ReadFile(file)
	folder, _ := filepath.Abs(filepath.Dir(file))
	for line := range strings.Lines(string(source)) {
		if strings.HasPrefix(line, manifestPrefix) {
			e.addManifestLine(line, folder, importPath)
			found = true
		}
	}
	return found
}

func (e *existing) addManifestLine(line, folder, importPath string) {
	var name string
	var id schemaID
	if _, err := fmt.Sscanf(line, manifestPrefix+"%s %q %q", &name, &id.document, &id.pointer); err != nil || !token.IsIdentifier(name) {
		return
	}
	if strings.HasPrefix(id.document, "./") {
		id.document = filepath.Join(folder, filepath.FromSlash(id.document))
	}
	e.types[id] = model.Import{Path: importPath, Name: name}
}

func declaredNames(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && function.Recv == nil {
			names = append(names, function.Name.Name)
		}
		general, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range general.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}
