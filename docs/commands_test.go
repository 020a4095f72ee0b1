// Package docs_test checks the manual's links, and runs its commands as they stand on the page.
package docs_test

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen/testkit"
)

var withPython = flag.Bool("python", false, "also follow the parts in Python, which install the SDK into the active environment")

func TestCommands(t *testing.T) {
	if testing.Short() {
		t.Skip("building modules is slow")
	}
	home := t.TempDir()
	clone := filepath.Join(home, "amfkit")
	copySources(t, clone)
	t.Setenv("GOBIN", filepath.Join(home, "bin"))
	t.Setenv("PATH", filepath.Join(home, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("GOWORK", "off")
	t.Setenv("GOSUMDB", "off") // with the modules in the cache, nothing then needs the network

	readme := readPage(t, "README.md")
	follow(t, clone, shell("rm docs/quickstart/order_gen.go"))
	follow(t, clone, readme.under(t, "Quick start", "Install")...)

	t.Run("a module that imports amf does without NATS", func(t *testing.T) {
		follow(t, home, slices.Concat(
			[]block{shell("mkdir user && cd user && go mod init example.com/user")},
			readme.under(t, "From a clone"),
			[]block{shell(`cp ../amfkit/docs/quickstart/{main.go,order.yaml} .
				go tool amfgen order.yaml; go mod tidy; go vet`)},
		)...)
		sums, err := os.ReadFile(filepath.Join(home, "user", "go.sum"))
		if err != nil || strings.Contains(string(sums), "nats-io") {
			t.Errorf("want a go.sum without NATS, got %v:\n%s", err, sums)
		}
	})

	t.Run("tutorial", func(t *testing.T) {
		testkit.Tool(t, "curl")
		tutorial := readPage(t, "docs/tutorial.md")
		blocks := tutorial.under(t, "A module", "Schemas in two packages", "Keys and a relay", "The service")
		if *withPython {
			blocks = tutorial.blocks
		}
		follow(t, home, blocks...)
	})

	t.Run("cli and blobs", func(t *testing.T) {
		follow(t, t.TempDir(), slices.Concat(
			readPage(t, "docs/cli.md").under(t, "The amf command", "Keys"),
			[]block{shell("echo report > report.pdf; echo scan > scan.png")},
			readPage(t, "docs/blobs.md").under(t, "From the command line", "Sealed content"),
		)...)
	})

	t.Run("relay", func(t *testing.T) {
		// The page leaves the address to the default, where a real relay may listen.
		elsewhere := shell(`export AMF_RELAY=http://127.0.0.1:8480
			amf-relay() { exec amf-relay "$@" --listen 127.0.0.1:8480; }`)
		follow(t, t.TempDir(), append([]block{elsewhere}, readPage(t, "docs/relay.md").under(t, "The relay")...)...)
	})

	t.Run("cli.md names every subcommand", func(t *testing.T) {
		help, err := exec.CommandContext(t.Context(), "amf", "__complete", "").Output()
		subcommands := regexp.MustCompile(`(?m)^(\w+)\t`).FindAllSubmatch(help, -1)
		if len(subcommands) == 0 {
			t.Fatalf("amf lists no subcommands: %v", err)
		}
		prose := readPage(t, "docs/cli.md").prose
		for _, name := range subcommands {
			if !regexp.MustCompile("(?m)^\\| .*`" + string(name[1]) + "[` ]").MatchString(prose) {
				t.Errorf("no table has %s", name[1])
			}
		}
	})
}

// copySources stands in for git clone, which would miss uncommitted changes.
func copySources(t *testing.T, target string) {
	t.Helper()
	checkout := os.DirFS(testkit.Root(t))
	err := fs.WalkDir(checkout, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			name := entry.Name()
			if path != "." && (name[0] == '.' || name == "testdata" || name == "node_modules") {
				return fs.SkipDir
			}
			return os.Mkdir(filepath.Join(target, path), 0o777)
		}
		content, err := fs.ReadFile(checkout, path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(target, path), content, 0o666)
	})
	if err != nil {
		t.Fatal(err)
	}
}
