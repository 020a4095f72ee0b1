package gen

import (
	"cmp"
	"path/filepath"
	"strings"
	"unicode"
)

func (c *Config) fillDefaults() {
	if c.Output == "" && len(c.Schemas) > 0 {
		c.Output = defaultOutput(c.Schemas[0])
	}
	if c.Package == "" {
		c.Package = defaultPackage(filepath.Dir(c.Output))
	}
}

// defaultOutput ends in _gen, so that no schema's name can make it a test, or
// a file for one system.
func defaultOutput(schema string) string {
	absolute, _ := filepath.Abs(schema)
	base := filepath.Base(absolute)
	words := wordsOf(strings.TrimSuffix(strings.TrimSuffix(base, filepath.Ext(base)), ".schema"))
	return cmp.Or(strings.Join(words, "_"), "schema") + "_gen.go"
}

func defaultPackage(folder string) string {
	absolute, _ := filepath.Abs(folder)
	return cmp.Or(packageName(folder), strings.Join(wordsOf(filepath.Base(absolute)), ""))
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
