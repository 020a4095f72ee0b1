package docs_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/gen/testkit"
)

// The trap ends what a page started in the background, also when the test is cut short.
const preamble = `set -euo pipefail
trap 'for job in $(jobs -p); do kill "$job" || true; done; wait' EXIT
`

var (
	fileName     = regexp.MustCompile(`^(?:#|//) (\S+\.\w+)\n`)
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	localAddress = regexp.MustCompile(`127\.0\.0\.1:\d+`)
)

func shell(commands string) block { return block{language: "sh", text: commands + "\n"} }

// follow does in one shell what a reader would: it runs sh blocks, saves blocks
// that begin with a file's name, and compares the output in console blocks.
func follow(t *testing.T, dir string, blocks ...block) {
	t.Helper()
	outputs := t.TempDir()
	script := preamble
	var exchanges []string
	for _, b := range blocks {
		switch name := fileName.FindStringSubmatch(b.text); {
		case b.language == "sh":
			script += b.text
		case b.language == "console":
			for _, exchange := range prompt.Split(b.text, -1)[1:] {
				command, _, _ := strings.Cut(exchange, "\n")
				script += fmt.Sprintf("{ %s; } > \"$OUTPUTS/%d\"\n", command, len(exchanges))
				exchanges = append(exchanges, exchange)
			}
		case name != nil:
			script += fmt.Sprintf("cat > %s <<'END_OF_FILE'\n%sEND_OF_FILE\n", name[1], b.text)
		}
	}

	runScript(t, dir, withFreePorts(t, script), "OUTPUTS="+outputs)
	for i, exchange := range exchanges {
		command, want, _ := strings.Cut(exchange, "\n")
		got, err := os.ReadFile(filepath.Join(outputs, fmt.Sprint(i)))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, string(got)); diff != "" {
			t.Errorf("%s (-page +got):\n%s", command, diff)
		}
	}
}

func runScript(t *testing.T, dir, script string, env ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	defer cancel()
	bash := exec.CommandContext(ctx, testkit.Tool(t, "bash"), "-x", "-c", script)
	bash.Dir, bash.Env = dir, append(os.Environ(), env...)
	bash.Cancel = func() error { return bash.Process.Signal(syscall.SIGTERM) }
	bash.WaitDelay = 10 * time.Second
	if output, err := bash.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

// withFreePorts keeps a page's servers and clients away from whatever else runs on the machine.
func withFreePorts(t *testing.T, script string) string {
	t.Helper()
	free := map[string]string{}
	for _, address := range localAddress.FindAllString(script, -1) {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close() // held until all are chosen, so that they differ
		free[address] = listener.Addr().String()
	}
	return localAddress.ReplaceAllStringFunc(script, func(address string) string { return free[address] })
}
