package relay_test

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// nodeVariable makes the test binary a NATS server, with the file that it names.
const nodeVariable = "AMF_TEST_NATS_CONFIG"

// runNode ends when its parent does.
func runNode(config string) {
	s := must(server.NewServer(must(server.ProcessConfigFile(config))))
	s.ConfigureLogger()
	s.Start()
	if s.ReadyForConnections(patience) {
		fmt.Printf("ready at %s and %v.\n", s.Addr(), s.ClusterAddr())
		_, _ = io.Copy(io.Discard, os.Stdin)
	}
}

type node struct {
	*process
	address, routeAddress string
}

func startNode(t *testing.T, name, settings string) node {
	t.Helper()
	dir := t.TempDir()
	config := filepath.Join(dir, "nats.conf")
	text := fmt.Sprintf("server_name: %s\nlisten: \"127.0.0.1:-1\"\njetstream { store_dir: %q, sync_interval: always }\n%s\n", name, dir, settings)
	check(t, os.WriteFile(config, []byte(text), 0o600))
	cmd := exec.Command(must(os.Executable()))
	cmd.Env = append(os.Environ(), nodeVariable+"="+config)
	p, match := startProcess(t, cmd, `ready at (\S+) and (\S+)\.\n`)
	return node{p, match[1], match[2]}
}

// startCluster returns three nodes by name, and the URL of them all.
func startCluster(t *testing.T) (nodes map[string]node, url string) {
	t.Helper()
	// A node needs a route, but the first cannot know another's port.
	nowhere := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { nowhere.Close() })
	nodes, route := map[string]node{}, nowhere.Addr().String()
	var urls []string
	for _, name := range []string{"a", "b", "c"} {
		nodes[name] = startNode(t, name, fmt.Sprintf(`cluster { name: test, listen: "127.0.0.1:-1", routes: ["nats://%s"] }`, route))
		route, urls = nodes["a"].routeAddress, append(urls, "nats://"+nodes[name].address)
	}
	return nodes, strings.Join(urls, ",")
}

func connectJetStream(t *testing.T, url string) jetstream.JetStream {
	t.Helper()
	conn, err := nats.Connect(url)
	check(t, err)
	t.Cleanup(conn.Close)
	return must(jetstream.New(conn))
}
