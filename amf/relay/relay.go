// Package relay stores AMF messages and hands them to their recipients, over plain
// HTTP and on NATS JetStream. The command amf-relay runs one, package client talks
// to one, and docs/relay.md is the manual.
package relay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
	"github.com/amfkit/amfkit/amf/relay/internal/store"
)

// Relay is an [http.Handler]. It is safe for concurrent use.
type Relay struct {
	config  Config
	log     *slog.Logger
	store   *store.Store
	mux     *http.ServeMux
	metrics *metrics

	directory atomic.Pointer[directory]
	reloading sync.Mutex
	// bodies bounds the memory of the requests that are being read or verified.
	bodies *semaphore.Weighted

	// polling ends when shutdown begins, so that long polls do not hold it up.
	polling     context.Context
	stopPolling context.CancelFunc
}

// Open starts the embedded server or connects to the cluster. Ctx bounds only that.
func Open(ctx context.Context, config Config) (*Relay, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	storeConfig, err := config.forStore()
	if err != nil {
		return nil, err
	}
	r := &Relay{config: config, log: config.Logger, bodies: semaphore.NewWeighted(maxBodiesInMemory)}
	if r.store, err = store.Open(ctx, storeConfig); err != nil {
		return nil, err
	}
	r.config.ID = cmp.Or(config.ID, r.store.ID())
	r.polling, r.stopPolling = context.WithCancel(context.Background())
	r.metrics = newMetrics(r.store)
	r.mux = r.routes()
	if err := r.SetKeyring(ctx, config.Keyring); err != nil {
		r.Close()
		return nil, err
	}
	if config.NATS.URL != "" {
		r.log.Warn("202 means that a quorum of replicas has the message. It is synced to disk only if "+
			"the servers have sync_interval: always, which NATS does not show to a client", "replicas", r.store.Replicas())
	}
	return r, nil
}

// ID is what logins are addressed to.
func (r *Relay) ID() string { return r.config.ID }

// Close releases the storage. Call it once requests have ended.
func (r *Relay) Close() {
	r.stopPolling()
	r.store.Close()
}

const shutdownGrace = 15 * time.Second

// Serve answers requests until ctx ends. It then ends long polls, gives other
// requests 15 seconds to finish, and returns nil. For TLS, pass a TLS listener.
func (r *Relay) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           r,
		ReadHeaderTimeout: min(r.config.ClientTimeout, 10*time.Second),
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(r.log.Handler(), slog.LevelDebug),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}
	r.stopPolling()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		r.log.Warn("cut off the requests that were still running")
		return server.Close()
	}
	return nil
}

func (r *Relay) health(x *exchange) error {
	if err := r.store.Check(x.Context()); err != nil {
		return fmt.Errorf("checking the storage: %w", err)
	}
	health := protocol.Health{Status: "ok", ID: r.ID(), Durability: "synced", Replicas: r.store.Replicas(), Format: store.FormatVersion}
	if r.config.NATS.URL != "" {
		health.Durability = "cluster"
	}
	return x.answer(http.StatusOK, health)
}
