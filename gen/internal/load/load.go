package load

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// Options says what to load and how to read it.
type Options struct {
	// Inputs are files, folders to search for .json, .yaml and .yml files, or
	// the URLs of documents in Libraries.
	Inputs []string
	// Draft applies where $schema is absent: 4, 6, 7, 2019-09 or 2020-12, the default.
	Draft string
	// Formats is assert, annotate, or empty to let each draft decide.
	Formats   string
	Maps      []Map
	Libraries []Library
	Config    *Config
	// CheckPattern, if set, refuses a regular expression that cannot be compiled.
	CheckPattern func(string) error
}

// Map serves the URLs that start with Prefix from the folder Dir. Longer
// prefixes are tried first.
type Map struct{ Prefix, Dir string }

// Library holds built-in documents, which are served under BaseURL.
type Library struct {
	BaseURL string
	FS      fs.FS
}

type loader struct {
	options          Options
	draft            draft
	errors, warnings Diagnostics

	// sources is keyed by real path, or by URL for built-in files.
	sources map[string]*source
	inputs  []*source
	files   []*file
	// resources is keyed by base URL.
	resources     map[string][]*resource
	usedResources []*resource

	// schemas and the values that they come from are indexed by a provisional ID.
	schemas []*Schema
	origins []*value

	pending, dangling []reference
	dynamicRefs       []dynamicRef
	patterns          map[string]error
	badPatterns       []flaw
}

// Load reads the inputs and all that they refer to. For unreadable or broken
// schemas the error is Diagnostics; any other error is about the options.
func Load(options Options) (*Set, error) {
	l, err := newLoader(options)
	if err != nil {
		return nil, err
	}
	l.readInputs()
	for _, input := range l.inputs {
		l.read(input, l.draft)
	}
	for _, f := range l.files {
		l.buildInput(f.top.root)
	}
	l.resolveReferences()
	l.readGoOptions()
	l.warnOfIgnoredKeywords()
	l.cutSelfReferences()
	l.specialize()
	schemas := l.liveSchemas()
	if len(l.errors) > 0 {
		return nil, l.errors.sorted()
	}
	return l.assemble(schemas), nil
}

func newLoader(options Options) (*loader, error) {
	d, known := draftNamed(options.Draft, latest)
	switch {
	case !known:
		return nil, fmt.Errorf("unknown draft %q: use 4, 6, 7, 2019-09 or 2020-12", options.Draft)
	case !slices.Contains([]string{"", "assert", "annotate"}, options.Formats):
		return nil, fmt.Errorf("unknown treatment of formats %q: use assert or annotate", options.Formats)
	case len(options.Inputs) == 0:
		return nil, errors.New("no schema is given")
	}
	options.Maps = slices.SortedStableFunc(slices.Values(options.Maps), func(a, b Map) int {
		return cmp.Compare(len(b.Prefix), len(a.Prefix))
	})
	return &loader{
		options: options, draft: d,
		sources: map[string]*source{}, resources: map[string][]*resource{}, patterns: map[string]error{},
	}, nil
}

func (l *loader) buildInput(root *value) {
	l.errors.expect(root.isSchema(), root, "a schema", "an object, true or false")
	l.build(root)
	for _, definition := range definitionsIn(root, nil) {
		l.build(definition)
	}
}
