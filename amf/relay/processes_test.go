package relay_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/amfkit/amfkit/amf/relay/client"
)

var binDir string

func TestMain(m *testing.M) {
	if config := os.Getenv(nodeVariable); config != "" {
		runNode(config)
		return
	}
	binDir = must(os.MkdirTemp("", "amf-relay-test-"))
	defer os.RemoveAll(binDir)
	m.Run()
}

var buildCommands = sync.OnceValue(func() error {
	output, err := exec.Command("go", "build", "-o", binDir, "../../cmd/amf-relay", "../../cmd/amf").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
})

// process is a child that ends with the test.
type process struct {
	log  *syncBuffer
	kill func() // with SIGKILL
}

// startProcess returns once the child's output matches ready, with the submatches.
func startProcess(t *testing.T, cmd *exec.Cmd, ready string) (*process, []string) {
	t.Helper()
	p := &process{log: new(syncBuffer)}
	cmd.Stdout, cmd.Stderr = p.log, p.log
	must[io.Writer](cmd.StdinPipe())
	check(t, cmd.Start())
	p.kill = sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have ended by itself, which its log then shows
		_ = cmd.Wait()
	})
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			t.Logf("the output of %v:\n%s", cmd.Args, p.log)
		}
	})
	var match []string
	pattern := regexp.MustCompile(ready)
	eventually(t, "the process is ready", func() bool {
		match = pattern.FindStringSubmatch(p.log.String())
		return match != nil
	})
	return p, match
}

// startRelayProcess runs the real command, and returns its address.
func startRelayProcess(t *testing.T, arguments ...string) (*process, string) {
	t.Helper()
	check(t, buildCommands())
	cmd := exec.Command(filepath.Join(binDir, "amf-relay"), append(arguments, "--listen", "127.0.0.1:0")...)
	p, match := startProcess(t, cmd, `msg=listening url=http://(\S+) `)
	return p, match[1]
}

// movingAddress sends requests to a relay that gets a new port whenever it starts.
type movingAddress struct {
	address atomic.Pointer[string]
	http.Transport
}

func (m *movingAddress) RoundTrip(request *http.Request) (*http.Response, error) {
	address := m.address.Load()
	if address == nil {
		return nil, errors.New("the relay is down")
	}
	request = request.Clone(request.Context())
	request.URL.Host = *address
	return m.Transport.RoundTrip(request)
}

func (m *movingAddress) client(agent string) *client.Client {
	return must(client.New(client.Config{URL: "http://relay.invalid", Agent: agent, Signer: keyOf(agent), Transport: m, RetryFor: patience}))
}
