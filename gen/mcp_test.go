package gen_test

import (
	"path/filepath"
	"testing"

	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/gen/testkit"
)

func TestMCPExchange(t *testing.T) {
	schema := filepath.Join(testkit.Corpus(t, "mcp"), "schema.json")
	module := newModule(t)
	generate(t, gen.Config{Schemas: []string{schema}, Output: filepath.Join(module, "mcp.go"), Package: "mcp"})
	write(t, filepath.Join(module, "exchange_test.go"), read(t, filepath.Join("testdata", "mcp", "exchange_test.go")))
	goCommand(t, module, "test", "-count=1", "-vet=off", "-gcflags=-N -l", ".")
}
