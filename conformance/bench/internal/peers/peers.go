//go:build peers

// Package peers imports the JSON libraries that amfkit is compared with. They are slow
// to compile, so a build tag keeps them out of the benchmark's own tests.
package peers

import (
	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"

	_ "github.com/ogen-go/ogen/json"     // for ogen's output
	_ "github.com/ogen-go/ogen/validate" // for ogen's output
)

// Sonic decodes with sonic's default settings.
func Sonic(data []byte, value any) error { return sonic.Unmarshal(data, value) }

// Goccy decodes with goccy/go-json's default settings.
func Goccy(data []byte, value any) error { return goccy.Unmarshal(data, value) }
