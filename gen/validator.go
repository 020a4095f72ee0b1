package gen

import (
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Validator runs the checks of a schema without generating code. It is safe for concurrent use.
type Validator struct {
	// Warnings are lines of the form file:line:col: warning: sentence.
	Warnings []string
	check    jsonrt.Check
}

// Compile returns a Validator for the first of the Config's schemas. Its path
// may end in a pointer to one of its parts, as in order.json#/$defs/item.
func Compile(config Config) (*Validator, error) {
	var pointer string
	if len(config.Schemas) > 0 {
		config.Schemas = slices.Clone(config.Schemas)
		config.Schemas[0], pointer = cutPointer(config.Schemas[0])
	}
	r, err := start(config)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(r.set.Schemas, func(s *load.Schema) bool {
		return s.Document == r.set.Documents[0] && s.Pointer == pointer && s.Original == nil
	})
	if i < 0 {
		return nil, configErrorf("%q has no schema at %q", config.Schemas[0], pointer)
	}
	check := r.checks.For(r.set.Schemas[i])
	if err := r.checks.Err(); err != nil {
		return nil, err
	}
	return &Validator{Warnings: warningLines(r.set.Warnings), check: check.Bind()}, nil
}

func cutPointer(name string) (file, pointer string) {
	cut := strings.LastIndexByte(name, '#')
	if _, err := os.Stat(name); err == nil || cut < 0 {
		return name, ""
	}
	if decoded, err := url.PathUnescape(name[cut+1:]); err == nil {
		return name[:cut], decoded
	}
	return name[:cut], name[cut+1:]
}

// Validate gives the verdict that the generated ValidateT would, with the same errors.
func (v *Validator) Validate(data []byte) error { return jsonrt.Validate(data, v.check) }
