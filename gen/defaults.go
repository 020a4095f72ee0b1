package gen

import (
	"cmp"
	"go/parser"
	"go/token"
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
	for _, file := range goFiles(folder) {
		if parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.PackageClauseOnly); err == nil {
			return strings.TrimSuffix(parsed.Name.Name, "_test")
		}
	}
	absolute, _ := filepath.Abs(folder)
	return strings.Join(wordsOf(filepath.Base(absolute)), "")
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
