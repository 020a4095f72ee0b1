package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/client"
	"github.com/amfkit/amfkit/conformance/vectors"
)

const loginSecret = "benchmark-login-do-not-use"

func agentOf(number int) string { return fmt.Sprint("did:example:agent-", number) }

// relayed is amf-relay with its defaults, but for the limit on a sender's rate.
type relayed struct {
	*child
	clients []*client.Client
}

func (b bench) startRelay(agents int) (*relayed, error) {
	dir, err := os.MkdirTemp(b.work, "relay-")
	if err != nil {
		return nil, err
	}
	keyring := filepath.Join(dir, "keyring.json")
	if err := writeKeyring(keyring, agents); err != nil {
		return nil, err
	}
	key, err := amf.NewSecret(loginSecret)
	if err != nil {
		return nil, err
	}
	command := exec.Command(b.program, "--keyring", keyring, "--data", dir, "--listen", "127.0.0.1:0", "--rate", "1e9")
	command.Env = append(os.Environ(), "MESSAGES="+vectors.TrafficSecret, "LOGINS="+loginSecret)
	r := &relayed{clients: make([]*client.Client, agents)}
	if r.child, err = startChild(command, dir); err != nil {
		return nil, err
	}
	for i := range r.clients {
		if r.clients[i], err = client.New(client.Config{URL: r.url, Agent: agentOf(i), LoginKey: key}); err != nil {
			r.stop()
			return nil, err
		}
	}
	return r, nil
}

func writeKeyring(path string, count int) error {
	agents := map[string]json.RawMessage{}
	for i := range count {
		agents[agentOf(i)] = json.RawMessage(`{"keys":[{"secretEnv":"MESSAGES"}],"loginSecretEnv":"LOGINS"}`)
	}
	file, err := json.Marshal(map[string]any{"agents": agents})
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o600)
}

// startRelayed logs in and opens the inboxes, as startBare makes its consumers.
func (b bench) startRelayed(ctx context.Context, pairs int) (broker, error) {
	r, err := b.startRelay(pairs)
	if err != nil {
		return nil, err
	}
	if err := inParallel(ctx, pairs, r.openInbox); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *relayed) openInbox(ctx context.Context, agent int) error {
	_, err := r.clients[agent].Fetch(ctx, 1, 0)
	return err
}

func (r *relayed) send(ctx context.Context, pair int, batch [][]byte) error {
	return r.clients[pair].Post(ctx, batch...)
}

// receive does not wait for acknowledgements before it reads on, as bare does not.
func (r *relayed) receive(ctx context.Context, pair, count int, arrived func([]byte)) error {
	var acks errgroup.Group
	for c := r.clients[pair]; count > 0; {
		deliveries, err := c.Fetch(ctx, fetchSize, time.Minute)
		if err != nil {
			return err
		}
		for _, d := range deliveries {
			arrived(d.Wire)
		}
		acks.Go(func() error { return c.Ack(ctx, deliveries...) })
		count -= len(deliveries)
	}
	return acks.Wait()
}

func (r *relayed) close() {
	for _, c := range r.clients {
		c.Close()
	}
	r.stop()
}
