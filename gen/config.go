package gen

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"slices"

	"github.com/amfkit/amfkit/gen/internal/load"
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

// ErrConfig is matched by an error in the Config itself, rather than in a schema.
var ErrConfig = errors.New("invalid configuration")

type configError string

func configErrorf(format string, args ...any) error { return configError(fmt.Sprintf(format, args...)) }

func (e configError) Error() string        { return string(e) }
func (e configError) Is(target error) bool { return target == ErrConfig }

// checkInput vets what both Generate and Compile read.
func (c *Config) checkInput() error {
	switch {
	case len(c.Schemas) == 0:
		return configErrorf("no schema is given")
	case !slices.Contains([]string{"", "4", "6", "7", "2019-09", "2020-12"}, c.Draft):
		return configErrorf("the draft %q is not 4, 6, 7, 2019-09 or 2020-12", c.Draft)
	case !slices.Contains([]string{"", "assert", "annotate"}, c.Formats):
		return configErrorf("formats must be assert or annotate, not %q", c.Formats)
	}
	return nil
}

func (c *Config) checkOutput() error {
	switch {
	case !token.IsIdentifier(c.Package) || c.Package == "_":
		return configErrorf("the package name %q is not a Go identifier; give one with -package", c.Package)
	case c.Root != "" && (!token.IsIdentifier(c.Root) || !token.IsExported(c.Root)):
		return configErrorf("the root name %q is not an exported Go identifier", c.Root)
	}
	return nil
}
