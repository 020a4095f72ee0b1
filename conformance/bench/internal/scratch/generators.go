package scratch

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/amfkit/amfkit/conformance/bench/internal/dataset"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

// Generator is a program that writes Go for a schema.
type Generator struct {
	Name string
	// tool is a peer's package, and empty for amfgen.
	tool string
	// flags make it write types.go, in package types.
	flags []string
	// root is what it calls the type of a document.
	root string
}

// The generators.
var (
	Amfgen = Generator{Name: "amfgen", root: "Root",
		flags: []string{"-o", outputFile, "-package", "types", "-root", "Root", "-formats", "annotate"}}
	GoJSONSchema = Generator{Name: "go-jsonschema", tool: "github.com/atombender/go-jsonschema", root: "SchemaJson",
		flags: []string{"--output", outputFile, "--package", "types", "--tags", "json"}}
	Ogen = Generator{Name: "ogen", tool: "github.com/ogen-go/ogen/cmd/jschemagen", root: "Root",
		flags: []string{"-target", "./" + outputFile, "-package", "types", "-typename", "Root", "-infer-types", "-allow-remote=false"}}
)

const outputFile = "types.go"

// errRemote keeps go-jsonschema, which would fetch what a schema refers to, off the network.
var errRemote = errors.New("the schema refers to another file")

// Package is the output of one generator for one schema.
type Package struct {
	Dir string

	generator       Generator
	program, schema string
}

// Prepare makes the folder for g's output. A peer gets an eased copy of the schema.
func (m *Module) Prepare(g Generator, set dataset.Set) (_ *Package, err error) {
	p := &Package{Dir: filepath.Join(m.dir, g.Name, folderName(set)), generator: g, schema: set.Schema}
	if g.tool == "" {
		if p.program, err = m.session.Command(g.Name); err != nil {
			return nil, err
		}
		return p, os.MkdirAll(p.Dir, 0o755)
	}
	if p.program, err = m.session.Program(g.tool); err != nil {
		return nil, err
	}
	schema, err := dataset.ReadSchema(set.Schema)
	if err != nil {
		return nil, err
	}
	eased, err := schema.Eased()
	if err != nil {
		return nil, err
	}
	p.schema = filepath.Join(p.Dir, "schema.json")
	return p, session.WriteFile(p.schema, eased)
}

// Output is the path of the generated file.
func (p *Package) Output() string { return filepath.Join(p.Dir, outputFile) }

// Generate runs the generator afresh.
func (p *Package) Generate() error {
	if err := errors.Join(os.RemoveAll(p.Output()), os.RemoveAll(filepath.Join(p.Dir, stampFile))); err != nil {
		return err
	}
	if p.generator.Name == GoJSONSchema.Name {
		schema, err := dataset.ReadSchema(p.schema)
		if err != nil {
			return err
		}
		if !schema.SelfContained() {
			return errRemote
		}
	}
	_, err := session.Run(p.Dir, p.program, append(slices.Clone(p.generator.flags), p.schema)...)
	return err
}

// stampFile records what the output was generated from.
const stampFile = "stamp"

// refresh generates, unless the same program already did for the same schema.
func (p *Package) refresh() error {
	inputs := sha256.New()
	fmt.Fprintln(inputs, p.generator.flags)
	for _, path := range []string{p.program, p.schema} {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		inputs.Write(content)
	}
	stamp := filepath.Join(p.Dir, stampFile)
	if last, err := os.ReadFile(stamp); err == nil && bytes.Equal(last, inputs.Sum(nil)) {
		return nil
	}
	if err := p.Generate(); err != nil {
		return err
	}
	return os.WriteFile(stamp, inputs.Sum(nil), 0o644)
}

// Compile times a fresh build of the package, with its imports from the build cache.
func (p *Package) Compile() (_ time.Duration, err error) {
	imports, err := session.Run(p.Dir, "go", "list", "-f", `{{join .Imports " "}}`, outputFile)
	if err != nil {
		return 0, err
	}
	if paths := strings.Fields(imports); len(paths) > 0 {
		if _, err := session.Run(p.Dir, "go", append([]string{"build"}, paths...)...); err != nil {
			return 0, err
		}
	}
	// The build cache goes by content.
	const unique = "unique.go"
	if err := os.WriteFile(filepath.Join(p.Dir, unique), []byte("package types // "+rand.Text()+"\n"), 0o644); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.Remove(filepath.Join(p.Dir, unique))) }()
	start := time.Now()
	_, err = session.Run(p.Dir, "go", "build", outputFile, unique)
	return time.Since(start), err
}
