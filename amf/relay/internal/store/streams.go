package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

const (
	// repeatWindow is how long ids are remembered. A message may be dated ahead and
	// repeated late by the full skew each, and relays' clocks may differ a little.
	repeatWindow = 2*protocol.MaxSkew + time.Minute

	// maxAgents lifts JetStream's default of 1,000 consumers.
	maxAgents = 1 << 20
)

// identity is written once, by the first relay.
type identity struct {
	Format     int    `json:"format"`
	ID         string `json:"id"`
	ReceiptKey string `json:"receiptKey"`
}

// prepare waits for a cluster that is still starting or electing.
func (s *Store) prepare(ctx context.Context) error {
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := s.prepareOnce(ctx)
		if err != nil && !isPassing(err) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	},
		backoff.WithBackOff(backoff.NewConstantBackOff(500*time.Millisecond)),
		backoff.WithMaxElapsedTime(time.Minute),
		backoff.WithNotify(func(err error, _ time.Duration) { s.config.Logger.Warn("waiting for JetStream", "error", err) }))
	return err
}

func isPassing(err error) bool {
	const codeNotAvailable, codeNoPeers, codeOffline = 10008, 10005, 10118
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, nats.ErrNoResponders) ||
		hasCode(err, codeNotAvailable) || hasCode(err, codeNoPeers) || hasCode(err, codeOffline)
}

func (s *Store) prepareOnce(ctx context.Context) error {
	// The format is checked before any stream that it describes is touched.
	if err := s.ensureStream(ctx, jetstream.StreamConfig{Name: stateStream, Subjects: []string{"amf.state.>"}}); err != nil {
		return err
	}
	if err := s.loadIdentity(ctx); err != nil {
		return err
	}
	for _, stream := range []jetstream.StreamConfig{
		{Name: mailStream, Subjects: []string{mailPrefix + ">"}, Duplicates: repeatWindow, MaxConsumers: maxAgents},
		{Name: asideStream, Subjects: []string{asidePrefix + ">"}},
		{Name: partStream, Subjects: []string{partPrefix + ">"}},
		{Name: blobStream, Subjects: []string{blobPrefix + ">", grantPrefix + ">"}, MaxAge: s.blobLifetime()},
		{Name: loginStream, Subjects: []string{loginPrefix + ">"}, Duplicates: repeatWindow, MaxAge: protocol.TokenLifetime},
	} {
		if err := s.ensureStream(ctx, stream); err != nil {
			return err
		}
	}
	return s.measure(ctx)
}

func (s *Store) ensureStream(ctx context.Context, want jetstream.StreamConfig) error {
	want.Storage, want.Discard, want.AllowAtomicPublish = jetstream.FileStorage, jetstream.DiscardNew, true
	want.Replicas = cmp.Or(s.config.Replicas, s.defaultReplicas())
	stream, err := s.js.Stream(ctx, want.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = s.js.CreateStream(ctx, want)
	}
	if err != nil {
		return fmt.Errorf("preparing the stream %s (replicas: %d): %w", want.Name, want.Replicas, err)
	}
	have := stream.CachedInfo().Config
	if have.Name == blobStream && have.MaxAge != want.MaxAge {
		have.MaxAge = want.MaxAge
		if _, err := s.js.UpdateStream(ctx, have); err != nil {
			return fmt.Errorf("changing the retention of blobs: %w", err)
		}
	}
	if fault := unsafeSetting(have, want, s.config.Replicas); fault != "" {
		return fmt.Errorf("the stream %s %s, so the relay cannot keep its promises", want.Name, fault)
	}
	if have.Name == mailStream {
		s.replicas = have.Replicas
	}
	return nil
}

func (s *Store) defaultReplicas() int {
	if s.conn.ConnectedClusterName() != "" {
		return 3
	}
	return 1
}

// unsafeSetting finds a change that an operator made and that could lose messages.
func unsafeSetting(have, want jetstream.StreamConfig, minReplicas int) string {
	switch {
	case have.Storage != jetstream.FileStorage:
		return "is kept in memory"
	case have.PersistMode == jetstream.AsyncPersistMode:
		return "confirms messages before it writes them"
	case have.Retention != jetstream.LimitsPolicy:
		return "has the retention policy " + have.Retention.String()
	case have.Discard != jetstream.DiscardNew || have.MaxMsgsPerSubject > 0 || have.AllowRollup:
		return "may discard old messages for new ones"
	case have.MaxAge != want.MaxAge:
		return fmt.Sprintf("has the maximum age %v, not %v", have.MaxAge, want.MaxAge)
	case have.Duplicates < want.Duplicates:
		return fmt.Sprintf("has a duplicate window below %v", want.Duplicates)
	case have.Replicas < minReplicas:
		return fmt.Sprintf("has %d replicas, not %d", have.Replicas, minReplicas)
	}
	return ""
}

// loadIdentity reads the first of the identities that racing relays wrote.
func (s *Store) loadIdentity(ctx context.Context) error {
	first, err := s.get(ctx, stateStream, query{Next: identitySubject})
	if errors.Is(err, ErrNotFound) {
		if err = s.proposeIdentity(ctx); err == nil {
			first, err = s.get(ctx, stateStream, query{Next: identitySubject})
		}
	}
	if err == nil {
		err = json.Unmarshal(first.Data, &s.identity)
	}
	if err != nil {
		return fmt.Errorf("reading the relay's identity: %w", err)
	}
	if s.identity.Format != FormatVersion {
		return fmt.Errorf("the stored data has format %d, but this relay reads only format %d", s.identity.Format, FormatVersion)
	}
	return nil
}

func (s *Store) proposeIdentity(ctx context.Context) error {
	data, err := json.Marshal(identity{Format: FormatVersion, ID: "amf-relay:" + rand.Text(), ReceiptKey: rand.Text()})
	if err != nil {
		return err
	}
	return s.publish(ctx, identitySubject, data)
}
