package scratch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/amfkit/amfkit/conformance/bench/internal/dataset"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

// jobs gives the Go expression of each contender's worker.Setup, by the folder of
// the types that it uses. PKG stands for their package.
var jobs = map[string][]struct{ contender, setup string }{
	Amfgen.Name: {
		{"validate", "worker.Validate(PKG.ValidateRoot)"},
		{"decode", "worker.Decode[PKG.Root]"},
		{"encode", "worker.Encode[PKG.Root]"},
	},
	GoJSONSchema.Name: {{GoJSONSchema.Name, "worker.DecodeGenerated[PKG." + GoJSONSchema.root + "]"}},
	Ogen.Name:         {{Ogen.Name, "worker.DecodeGenerated[PKG." + Ogen.root + "]"}},
	plainFolder: {
		{"sonic", "worker.DecodePlain[PKG.Root](peers.Sonic)"},
		{"goccy", "worker.DecodePlain[PKG.Root](peers.Goccy)"},
		{"encoding/json", "worker.EncodePlain[PKG.Root]"},
	},
}

const plainFolder = "plain"

// unit is a package of types for one set.
type unit struct {
	folder string
	set    dataset.Set
}

func (u unit) importPath() string { return modulePath + "/" + u.folder + "/" + folderName(u.set) }

// BuildOurs returns the path of the worker for amfgen's output.
func (m *Module) BuildOurs(sets []dataset.Set) (string, error) {
	var units []unit
	for _, set := range sets {
		p, err := m.Prepare(Amfgen, set)
		if err == nil {
			err = p.refresh()
		}
		if err != nil {
			return "", fmt.Errorf("%s: %w", set.Name, err)
		}
		units = append(units, unit{Amfgen.Name, set})
	}
	return m.link("ours", units)
}

// BuildPeers returns the path of the worker for the other generators' output, where
// that compiles, and for plain types. It must follow BuildOurs, whose types it reads.
func (m *Module) BuildPeers(sets []dataset.Set) (string, error) {
	var plain, generated []unit
	for _, set := range sets {
		if err := m.writePlain(set); err != nil {
			return "", fmt.Errorf("plain types for %s: %w", set.Name, err)
		}
		plain = append(plain, unit{plainFolder, set})
		for _, g := range []Generator{GoJSONSchema, Ogen} {
			p, err := m.Prepare(g, set)
			if err != nil {
				return "", err
			}
			if p.refresh() != nil {
				continue
			}
			// Output without a type for the root then fails to compile.
			if err := session.WriteFile(filepath.Join(p.Dir, "root.go"), []byte("package types\n\nvar _ "+g.root+"\n")); err != nil {
				return "", err
			}
			generated = append(generated, unit{g.Name, set})
		}
	}
	generated, err := m.compiling(generated)
	if err != nil {
		return "", err
	}
	return m.link("peers", append(plain, generated...), "github.com/amfkit/amfkit/conformance/bench/internal/peers")
}

func (m *Module) writePlain(set dataset.Set) error {
	generated, err := os.ReadFile(filepath.Join(m.dir, Amfgen.Name, folderName(set), outputFile))
	if err != nil {
		return err
	}
	plain, err := plainTypes(generated)
	if err != nil {
		return err
	}
	return session.WriteFile(filepath.Join(m.dir, plainFolder, folderName(set), outputFile), plain)
}

// compiling returns the units that compile.
func (m *Module) compiling(units []unit) (good []unit, _ error) {
	if units == nil {
		return nil, nil
	}
	args := []string{"list", "-e", "-export", "-f", "{{if .Export}}{{.ImportPath}}{{end}}"}
	for _, u := range units {
		args = append(args, u.importPath())
	}
	listed, err := session.Run(m.dir, "go", args...)
	for _, u := range units {
		if strings.Contains(listed, u.importPath()+"\n") {
			good = append(good, u)
		}
	}
	return good, err
}

func (m *Module) link(name string, units []unit, otherImports ...string) (string, error) {
	var imports, entries strings.Builder
	for _, path := range append(otherImports, "github.com/amfkit/amfkit/conformance/bench/internal/worker") {
		fmt.Fprintf(&imports, "\t%q\n", path)
	}
	for i, u := range units {
		alias := fmt.Sprint("types", i)
		fmt.Fprintf(&imports, "\t%s %q\n", alias, u.importPath())
		for _, job := range jobs[u.folder] {
			fmt.Fprintf(&entries, "\t\t%q: %s,\n", JobName(job.contender, u.set), strings.ReplaceAll(job.setup, "PKG", alias))
		}
	}
	const main = "package main\n\nimport (\n%s)\n\nfunc main() {\n\tworker.Main(map[string]worker.Setup{\n%s\t})\n}\n"
	if err := session.WriteFile(filepath.Join(m.dir, name, "main.go"), fmt.Appendf(nil, main, &imports, &entries)); err != nil {
		return "", err
	}
	return m.session.Build(m.dir, "./"+name)
}
