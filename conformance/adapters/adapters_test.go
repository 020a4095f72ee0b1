package adapters_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/conformance/runner"
	"github.com/amfkit/amfkit/gen/testkit"
)

func TestGo(t *testing.T) {
	program := filepath.Join(t.TempDir(), "adapter.exe")
	if output, err := exec.Command("go", "build", "-o", program, "./go").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	runner.Test(t, runner.Config{Command: []string{program}, Levels: runner.Levels()})
}

func TestNodeWithTheStandIn(t *testing.T) {
	runner.Test(t, runner.Config{
		Command: []string{testkit.Tool(t, "node"), "node/adapter.mjs", "node/stand-in.mjs"},
		Levels:  []runner.Level{runner.Base},
	})
}

func TestNodeFindsThePackageInTheWorkingDirectory(t *testing.T) {
	config := runner.Config{
		Command: []string{testkit.Tool(t, "node"), filepath.Join(testkit.Root(t), "conformance/adapters/node/adapter.mjs")},
		Random:  -1,
	}
	standIn, err := os.ReadFile("node/stand-in.mjs")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	report, err := runner.Run(t.Context(), config)
	if err != nil || report.Stopped == nil || !strings.Contains(report.Stopped.Stderr, "cannot load @godman-protocols/amf") {
		t.Fatalf("without the package, got %+v, %v", report, err)
	}

	const folder = "node_modules/@godman-protocols/amf"
	if err := os.MkdirAll(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"package.json": `{"type":"module","exports":"./index.js"}`,
		"index.js":     string(standIn) + "console.log('a module may log');",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	runner.Test(t, config)
}

// Node's crypto and libsodium open what Go signs and seals, and the other way round.
func TestLibsodium(t *testing.T) {
	node := testkit.Tool(t, "node")
	if _, err := os.Stat("libsodium/node_modules/libsodium-wrappers"); err != nil {
		absent := t.Skip
		if os.Getenv("CI") == "true" {
			absent = t.Fatal
		}
		absent("libsodium is absent: run npm ci in conformance/adapters/libsodium")
	}
	runner.Test(t, runner.Config{
		Command: []string{node, "libsodium/adapter.mjs"},
		Levels:  []runner.Level{runner.Ed25519, runner.Seal},
	})
}
