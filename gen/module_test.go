package gen_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/gen/testkit"
)

// newModule returns the folder of a module called scratch that builds offline against the checkout.
func newModule(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("compiling generated code is slow")
	}
	const product = "github.com/amfkit/amfkit"
	dir, root := t.TempDir(), testkit.Root(t)
	for _, name := range []string{"go.mod", "go.sum"} {
		write(t, filepath.Join(dir, name), read(t, filepath.Join(root, name)))
	}
	goCommand(t, dir, "mod", "edit", "-module=scratch", "-require="+product+"@v0.0.0", "-replace="+product+"="+root)
	return dir
}

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testkit.Tool(t, "go"), args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOPROXY=off", "GOFLAGS=-buildvcs=false")
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%.6000s", args, err, output)
	}
	return string(output)
}

// generate writes the output of a Config, and returns the result.
func generate(t testing.TB, config gen.Config) *gen.Result {
	t.Helper()
	result, err := gen.Generate(config)
	if err == nil {
		err = result.Write()
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// configFor saves a schema as main.json in dir, to be generated into main_gen.go.
func configFor(t testing.TB, dir, schema string) gen.Config {
	t.Helper()
	path := filepath.Join(dir, "main.json")
	write(t, path, schema)
	return gen.Config{Schemas: []string{path}, Output: filepath.Join(dir, "main_gen.go"), Package: "subject"}
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}
