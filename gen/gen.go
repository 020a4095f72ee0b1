// Package gen turns JSON Schemas into Go types, validators, decoders and encoders.
// It is the library behind the command amfgen, and never touches the network.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"slices"

	"github.com/amfkit/amfkit/gen/internal/checks"
	"github.com/amfkit/amfkit/gen/internal/emit"
	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/model"
	"github.com/amfkit/amfkit/gen/internal/pattern"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Config says what to generate.
type Config struct {
	// Schemas are JSON or YAML files, or folders of them.
	Schemas []string
	// Output is the path of the Go file. Other files in its folder are read, so
	// that names do not collide and types are not generated twice. For the schema
	// order.json it defaults to order_gen.go.
	Output string
	// Package defaults to that of the other files beside Output, else to the folder's name.
	Package string
	// Root names the type of the first schema's root.
	Root string
	// Only lists the definitions to generate, by key. Empty means everything.
	Only []string

	// Draft applies where $schema is absent: 4, 6, 7, 2019-09 or 2020-12, the default.
	Draft string
	// Formats is assert, annotate, or empty to let each draft decide.
	Formats   string
	Maps      []Map
	Libraries []Library
	// Imports are generated packages whose types are to be reused.
	Imports []string
	// ConfigFile holds initialisms, and x-go-* overrides for schemas that one does not own.
	ConfigFile string

	// KeepOrder makes every object remember the order of its members.
	KeepOrder bool
	// Standalone writes the runtime into the folder jsonrt beside Output.
	Standalone bool
	// Codecs exports a [jsonrt.Codec] for each root and definition.
	Codecs bool
}

// Map serves the URLs that start with Prefix from the folder Dir.
type Map = load.Map

// Library is a set of built-in schemas, served under BaseURL.
type Library struct {
	BaseURL string
	FS      fs.FS
	// ImportPath, if set, is the package that holds the types of all of them.
	ImportPath string
}

// Result is what a run produced. Nothing has been written yet.
type Result struct {
	// Files holds each file's content by its path.
	Files map[string][]byte
	// Warnings are lines of the form file:line:col: sentence.
	Warnings []string
	// Types gives the Go name of each root and definition by its location, such
	// as order.json# and order.json#/$defs/item.
	Types map[string]string
	// Properties counts the declared properties. RawProperties has the locations
	// of those that are held as raw JSON although their schema constrains them.
	Properties    int
	RawProperties []string
}

// ErrConfig is matched by an error in the Config itself, rather than in a schema.
var ErrConfig = errors.New("invalid configuration")

type configError string

func (e configError) Error() string        { return string(e) }
func (e configError) Is(target error) bool { return target == ErrConfig }

// Generate returns the files for a Config. For broken schemas the error has a
// line for each fault, of the form file:line:col: sentence.
func Generate(config Config) (*Result, error) {
	config.fillDefaults()
	if !token.IsIdentifier(config.Package) || config.Package == "_" {
		return nil, configError(fmt.Sprintf("the package name %q is not a Go identifier; give one with -package", config.Package))
	}
	if config.Root != "" && (!token.IsIdentifier(config.Root) || !token.IsExported(config.Root)) {
		return nil, configError(fmt.Sprintf("the root name %q is not an exported Go identifier", config.Root))
	}
	r, err := start(config)
	if err != nil {
		return nil, err
	}
	existing, err := findExisting(config, r.set)
	if err != nil {
		return nil, err
	}
	types, err := r.model(existing)
	if err != nil {
		return nil, err
	}
	options := emit.Options{Package: config.Package, Runtime: runtimePath, Codecs: config.Codecs, Footer: manifest(types, config.Output)}
	if config.Standalone {
		if options.Runtime, err = standalonePath(config.Output); err != nil {
			return nil, err
		}
	}
	source, err := emit.File(types, r.checks, options)
	if err != nil {
		return nil, err
	}
	result := r.describe(types)
	result.Files = map[string][]byte{config.Output: source}
	if config.Standalone {
		err = copyRuntime(result.Files, config.Output, options.Runtime)
	}
	return result, err
}

// run is the loaded schemas of a Config.
type run struct {
	Config
	settings *load.Config
	set      *load.Set
	facts    *facts.Facts
	checks   *checks.Builder
}

func start(config Config) (_ *run, err error) {
	switch {
	case len(config.Schemas) == 0:
		return nil, configError("no schema is given")
	case !slices.Contains([]string{"", "4", "6", "7", "2019-09", "2020-12"}, config.Draft):
		return nil, configError(fmt.Sprintf("the draft %q is not 4, 6, 7, 2019-09 or 2020-12", config.Draft))
	case !slices.Contains([]string{"", "assert", "annotate"}, config.Formats):
		return nil, configError(fmt.Sprintf("formats must be assert or annotate, not %q", config.Formats))
	}
	r := &run{Config: config, settings: &load.Config{}, facts: facts.New()}
	if config.ConfigFile != "" {
		if r.settings, err = load.ReadConfig(config.ConfigFile); err != nil {
			return nil, err
		}
	}
	options := load.Options{
		Inputs: config.Schemas, Draft: config.Draft, Formats: config.Formats, Maps: config.Maps,
		Config: r.settings, CheckPattern: pattern.Check,
	}
	for _, library := range config.Libraries {
		options.Libraries = append(options.Libraries, load.Library{BaseURL: library.BaseURL, FS: library.FS})
	}
	r.checks = checks.NewBuilder(r.facts)
	r.set, err = load.Load(options)
	return r, err
}

func (r *run) inputs() []*load.Document {
	return slices.DeleteFunc(slices.Clone(r.set.Documents), func(document *load.Document) bool { return !document.Input })
}

func (r *run) model(existing *existing) (*model.Model, error) {
	wanted, err := r.wanted()
	if err != nil {
		return nil, err
	}
	// Defaults are tried on checks of their own, which the output does not count as uses.
	vetting := checks.NewBuilder(r.facts)
	return model.Build(r.set, r.facts, model.Options{
		Wanted: wanted, Root: r.Root, Initialisms: r.settings.Initialisms, Taken: existing.names,
		KeepOrder: r.KeepOrder || slices.ContainsFunc(r.set.Schemas, func(s *load.Schema) bool { return s.Go.KeepOrder }),
		Imported: func(s *load.Schema) (model.Import, bool) {
			if r.Root != "" && s == r.set.Documents[0].Root {
				return model.Import{}, false
			}
			return existing.typeOf(s)
		},
		Accepts: func(s *load.Schema, value load.JSON) bool {
			check := vetting.For(s)
			return vetting.Err() == nil && jsonrt.Validate([]byte(value), check.Bind()) == nil
		},
	})
}

// wanted returns the roots and definitions that must have types.
func (r *run) wanted() (wanted []*load.Schema, err error) {
	found := map[string]bool{}
	for i, document := range r.inputs() {
		if r.Only == nil || i == 0 && r.Root != "" {
			wanted = append(wanted, document.Root)
		}
		for _, s := range document.Definitions {
			if r.Only == nil || slices.Contains(r.Only, *s.Definition) {
				wanted, found[*s.Definition] = append(wanted, s), true
			}
		}
	}
	for _, key := range r.Only {
		if !found[key] {
			err = cmp.Or(err, error(configError(fmt.Sprintf("no schema has a definition called %q", key))))
		}
	}
	return wanted, err
}

func (r *run) describe(types *model.Model) *Result {
	result := &Result{Types: map[string]string{}, Properties: types.Properties, Warnings: lines(slices.Concat(r.set.Warnings, types.Warnings))}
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

func lines(diagnostics load.Diagnostics) (lines []string) {
	for _, diagnostic := range diagnostics {
		lines = append(lines, diagnostic.String())
	}
	return lines
}
