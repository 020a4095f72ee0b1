// Package store keeps a relay's mail, logins and blobs in NATS JetStream. It
// knows nothing of HTTP or signatures.
//
// All mail is one stream, which each agent reads through a consumer of its own.
// A broadcast is therefore stored once, and keeps its place among the direct
// mail. Acknowledging deletes nothing: JetStream rebuilds its memory of message
// ids from the messages that it still has, so they stay until a repeat would be
// refused as stale, and a sweep removes them then.
package store

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Config has no defaults: package relay supplies them.
type Config struct {
	// Dir holds the embedded server's files, unless URL names a cluster.
	Dir         string
	URL         string
	NATSOptions []nats.Option
	// Replicas is for new streams. Zero means three on a cluster, or else one.
	Replicas int

	AckWait       time.Duration
	MaxDeliveries int
	Retention     time.Duration
	MaxMailBytes  int64
	MaxBlobBytes  int64
	Logger        *slog.Logger
}

var (
	ErrFull      = errors.New("storage is full")
	ErrShareFull = errors.New("this agent's share of storage is full")
	ErrNotFound  = errors.New("not found")
)

// Store is safe for concurrent use, also by several relays on one cluster.
type Store struct {
	config    Config
	embedded  *embedded // nil with a cluster
	conn      *nats.Conn
	js        jetstream.JetStream
	identity  identity
	replicas  int
	chunkSize int
	batching

	writes    chan *write
	mailSpace ledger
	blobSpace ledger
	members   atomic.Pointer[[]Box]
	joined    sync.Map // Box to uint64
	inboxes   sync.Map // the boxes whose consumer is known to exist
	// creating keeps a crowd of new agents from flooding JetStream's API.
	creating chan struct{}

	setAside, heldAside, expired atomic.Uint64

	stop       context.CancelFunc
	background sync.WaitGroup
}

// Open connects, and creates the streams that are missing.
func Open(ctx context.Context, config Config) (_ *Store, err error) {
	s := &Store{config: config, writes: make(chan *write), creating: make(chan struct{}, 8), stop: func() {}}
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	if err := s.connect(ctx); err != nil {
		return nil, err
	}
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	for range s.writers {
		s.background.Go(func() { s.runWriter(ctx) })
	}
	s.background.Go(func() { s.repeat(ctx, measureEvery, "measuring storage", s.measure) })
	s.background.Go(func() {
		s.repeat(ctx, sweepEvery, "sweeping", func(ctx context.Context) error { return s.Sweep(ctx, 0) })
	})
	return s, nil
}

// repeat pauses for longer after a slow task, to bound its share of the machine.
func (s *Store) repeat(ctx context.Context, every time.Duration, what string, task func(context.Context) error) {
	for pause := every; sleep(ctx, pause) == nil; {
		start := time.Now()
		err := task(ctx)
		pause = max(every, 4*time.Since(start))
		if err != nil && ctx.Err() == nil {
			s.config.Logger.Warn(what+" failed", "error", err)
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// Close stops the embedded server too.
func (s *Store) Close() {
	s.stop()
	s.background.Wait()
	if s.conn != nil {
		s.conn.Close()
	}
	if s.embedded != nil {
		s.embedded.close()
	}
}

// ID is random, and the same for all who open this data.
func (s *Store) ID() string { return s.identity.ID }

// Replicas is the number of copies of the mail.
func (s *Store) Replicas() int { return s.replicas }

// Check fails unless the mail stream has a leader that answers.
func (s *Store) Check(ctx context.Context) error {
	info, err := s.info(ctx, mailStream, "")
	if err == nil && info.Cluster != nil && info.Cluster.Leader == "" {
		return errors.New("the mail stream has no leader")
	}
	return err
}

// Stats has the sizes as last measured, and the counts of this process.
type Stats struct {
	Mail, Blobs       Space
	SetAside, Expired uint64
	HeldAside         uint64
}

func (s *Store) Stats() Stats {
	return Stats{
		Mail:      s.mailSpace.space(),
		Blobs:     s.blobSpace.space(),
		SetAside:  s.setAside.Load(),
		Expired:   s.expired.Load(),
		HeldAside: s.heldAside.Load(),
	}
}
