// Package gen turns JSON Schemas into Go types, validators, decoders and encoders.
// It is the library behind the command amfgen, and never touches the network.
package gen

import (
	"cmp"

	"github.com/amfkit/amfkit/gen/internal/emit"
)

// Generate returns the files for a Config. For broken schemas the error has a
// line for each fault, of the form file:line:col: sentence.
func Generate(config Config) (*Result, error) {
	config.fillDefaults()
	if err := cmp.Or(config.checkInput(), config.checkOutput()); err != nil {
		return nil, err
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
	options := emit.Options{Package: config.Package, Runtime: runtimePath, Codecs: config.Codecs, Footer: r.manifestLines(types, config.Output)}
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
		err = result.addRuntime(config.Output, options.Runtime)
	}
	return result, err
}
