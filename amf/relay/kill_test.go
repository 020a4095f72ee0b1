package relay_test

import (
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"
)

// This shows that nothing is confirmed before it is written, and that recovery
// works. That it is also synced is the subject of store's TestEmbeddedServer.
func TestNothingAcceptedIsLostToSIGKILL(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	keyring := filepath.Join(dir, "keyring.json")
	writeKeyring(t, keyring, loadAgents...)
	var relay movingAddress
	start := func() *process {
		p, address := startRelayProcess(t, "--keyring", keyring, "--data", filepath.Join(dir, "data"), "--ack-wait", "2s", "--max-deliveries", "1000")
		relay.address.Store(&address)
		return p
	}
	running := start()
	load := startLoad(t, relay.client)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		load.awaitProgress(len(loadSenders))
		time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond)
		relay.address.Store(nil) // another program may get the port
		running.kill()
		running = start()
	}
	load.awaitProgress(len(loadSenders))
	load.finish()
}
