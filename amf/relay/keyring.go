package relay

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/internal/keyfile"
	"github.com/amfkit/amfkit/amf/relay/internal/store"
)

// directory is all that follows from one keyring. A new one starts with no
// sessions, so every token is then checked against the new keys.
type directory struct {
	keyring  *amf.Keyring
	agents   map[string]*agent
	ids      map[store.Box]string
	sessions *lru.Cache[string, session]
}

type agent struct {
	box           store.Box
	posts, logins *allowance
}

const (
	maxCachedSessions = 1 << 16
	loginsPerSecond   = 100
)

// SetKeyring replaces the agents and their keys. A token ends when its agent, or
// the key that it logged in with, is removed. Mail for a removed agent is kept.
func (r *Relay) SetKeyring(ctx context.Context, keyring *amf.Keyring) error {
	r.reloading.Lock()
	defer r.reloading.Unlock()
	sessions, err := lru.New[string, session](maxCachedSessions)
	if err != nil {
		return err
	}
	next := &directory{keyring: keyring, agents: map[string]*agent{}, ids: map[store.Box]string{}, sessions: sessions}
	var previous map[string]*agent
	if current := r.directory.Load(); current != nil {
		previous = current.agents
	}
	var members, removed []store.Box
	for _, id := range keyring.Agents() {
		a := previous[id]
		if a == nil {
			a = &agent{box: store.BoxOf(id), posts: &allowance{rate: r.config.Rate}, logins: &allowance{rate: loginsPerSecond}}
		}
		next.agents[id], next.ids[a.box], members = a, id, append(members, a.box)
	}
	for id, a := range previous {
		if next.agents[id] == nil {
			removed = append(removed, a.box)
		}
	}
	if err := r.store.Revoke(ctx, removed); err != nil {
		return fmt.Errorf("ending the tokens of removed agents: %w", err)
	}
	if err := r.store.SetMembers(ctx, members); err != nil {
		return fmt.Errorf("recording the keyring's agents: %w", err)
	}
	r.directory.Store(next)
	r.metrics.agents.Set(float64(len(members)))
	if unset := keyring.UnsetVariables(); len(unset) > 0 {
		r.log.Warn("the keyring names secrets that are not set, so what they sign is refused", "variables", unset)
	}
	return nil
}

// WatchKeyring calls [Relay.SetKeyring] within half a second of each change to a
// keyring file, until ctx ends. While the file is faulty, the last good one applies.
func (r *Relay) WatchKeyring(ctx context.Context, path string) {
	var (
		applied []byte
		fault   string
	)
	for ticks := time.Tick(500 * time.Millisecond); ; {
		file, err := keyfile.Read(path)
		if err == nil && (applied == nil || !bytes.Equal(file, applied)) {
			if err = r.applyKeyringFile(ctx, file); err == nil {
				r.log.Info("loaded the keyring", "agents", len(r.directory.Load().agents))
				applied = file
			}
		}
		if err == nil {
			fault = ""
			r.metrics.keyringStale.Set(0)
		} else if err.Error() != fault && ctx.Err() == nil {
			fault = err.Error()
			r.metrics.keyringStale.Set(1)
			r.log.Error("the keyring was not reloaded, and the last good one applies", "path", path, "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

func (r *Relay) applyKeyringFile(ctx context.Context, file []byte) error {
	keyring, err := amf.ParseKeyring(file, os.Getenv)
	if err != nil {
		return err
	}
	return r.SetKeyring(ctx, keyring)
}
