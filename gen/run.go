package gen

import (
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/checks"
	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/formats"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/model"
	"github.com/amfkit/amfkit/gen/internal/pattern"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// run is the loaded schemas of a Config.
type run struct {
	Config
	settings *load.Config
	set      *load.Set
	facts    *facts.Facts
	checks   *checks.Builder
	// assertsFormats holds the schemas whose verdicts depend on -formats.
	assertsFormats map[*load.Schema]bool
}

func start(config Config) (_ *run, err error) {
	if err := config.checkInput(); err != nil {
		return nil, err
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
	r.assertsFormats = r.set.Reaching(r.assertsFormatByChoice)
	var mismatches load.Diagnostics
	types, err := model.Build(r.set, r.facts, model.Options{
		Wanted: wanted, Root: r.Root, Initialisms: r.settings.Initialisms, Taken: existing.names,
		KeepOrder: r.KeepOrder || slices.ContainsFunc(r.set.Schemas, func(s *load.Schema) bool { return s.Go.KeepOrder }),
		Imported: func(s *load.Schema) (model.Import, bool) {
			imported, ok := existing.typeOf(s)
			if r.Root != "" && s == r.set.Documents[0].Root {
				ok = ok && imported.Name == r.Root
			}
			// The type would refuse what this run's checks accept, or the reverse.
			if ok && imported.assertsFormats != r.assertsFormats[s] {
				mismatches = append(mismatches, load.Diagnostic{
					Position: s.Position,
					Message:  "the type " + imported.Name + " was generated with another treatment of formats; give both runs the same -formats and -draft",
				})
			}
			return imported.Import, ok
		},
		Accepts: func(s *load.Schema, value load.JSON) bool {
			check := vetting.For(s)
			return vetting.Err() == nil && jsonrt.Validate([]byte(value), check.Bind()) == nil
		},
	})
	if mismatches != nil {
		return nil, mismatches
	}
	return types, err
}

// assertsFormatByChoice is false in a library, whose formats are always asserted.
func (r *run) assertsFormatByChoice(s *load.Schema) bool {
	_, known := formats.Lookup(s.Format)
	return known && s.AssertFormat &&
		!slices.ContainsFunc(r.Libraries, func(library Library) bool { return strings.HasPrefix(s.Document.URL, library.BaseURL) })
}

// wanted returns the roots and definitions that must have types.
func (r *run) wanted() ([]*load.Schema, error) {
	var wanted []*load.Schema
	found := map[string]bool{}
	for i, document := range r.inputs() {
		if len(r.Only) == 0 || i == 0 && r.Root != "" {
			wanted = append(wanted, document.Root)
		}
		for _, s := range document.Definitions {
			if len(r.Only) == 0 || slices.Contains(r.Only, *s.Definition) {
				wanted, found[*s.Definition] = append(wanted, s), true
			}
		}
	}
	for _, key := range r.Only {
		if !found[key] {
			return nil, configErrorf("no schema has a definition called %q", key)
		}
	}
	return wanted, nil
}
