package load

import (
	"errors"
	"io/fs"
)

// Options says what to load and how to read it.
type Options struct {
	// Inputs are files, or folders to search for .json, .yaml and .yml files.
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

// Map serves the URLs that start with Prefix from the folder Dir.
type Map struct{ Prefix, Dir string }

// Library holds built-in documents, which are served under BaseURL.
type Library struct {
	BaseURL string
	FS      fs.FS
}

// Config holds the settings of a config file.
type Config struct {
	Initialisms []string
}

// ReadConfig reads a config file in JSON or YAML.
func ReadConfig(string) (*Config, error) { return nil, errors.ErrUnsupported }

// Load reads the inputs and all that they refer to.
func Load(Options) (*Set, error) { return nil, errors.ErrUnsupported }
