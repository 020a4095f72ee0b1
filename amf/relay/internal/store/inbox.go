package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	maxUnacknowledged = 50_000
	maxWorkers        = 4096

	// minWait gives a consumer time to notice a message that was just confirmed.
	minWait = 50 * time.Millisecond
	// clusterWait is the longest pull on a cluster, where one can get lost with its leader.
	clusterWait = 5 * time.Second
)

// Delivery is a message that comes again unless its receipt is acknowledged.
type Delivery struct {
	Record
	Receipt string
	reply   string
}

// Fetch returns up to limit messages of an inbox, as soon as there is one.
func (s *Store) Fetch(ctx context.Context, box Box, limit int, wait time.Duration) ([]Delivery, error) {
	deadline := time.Now().Add(wait)
	for {
		wait := max(time.Until(deadline), minWait)
		if s.embedded == nil {
			wait = min(wait, clusterWait)
		}
		start := time.Now()
		messages, err := s.pullWhenReady(ctx, box, limit, wait)
		if err != nil {
			return nil, err
		}
		deliveries := s.deliverable(ctx, box, messages)
		switch {
		case len(deliveries) > 0:
			return deliveries, nil
		case len(messages) > 0: // there may be more behind those that were skipped
		case ctx.Err() != nil || !time.Now().Before(deadline):
			return nil, nil
		case sleep(ctx, minWait-time.Since(start)) != nil: // JetStream turns a pull away at once if others are ahead
			return nil, nil
		}
	}
}

// pullWhenReady makes the inbox if need be, and gives it time to find a leader.
func (s *Store) pullWhenReady(ctx context.Context, box Box, limit int, wait time.Duration) ([]*nats.Msg, error) {
	for giveUp := time.Now().Add(timeout); ; {
		if err := s.ensureInbox(ctx, box); err != nil {
			return nil, err
		}
		messages, err := s.pull(ctx, box, limit, wait)
		if err != nil {
			s.inboxes.Delete(box)
		}
		if !errors.Is(err, errNoConsumer) || time.Now().After(giveUp) || sleep(ctx, minWait) != nil {
			return messages, err
		}
	}
}

func (s *Store) ensureInbox(ctx context.Context, box Box) error {
	if _, ok := s.inboxes.Load(box); ok {
		return nil
	}
	select {
	case s.creating <- struct{}{}:
		defer func() { <-s.creating }()
	case <-ctx.Done():
		return ctx.Err()
	}
	joined, err := s.joinedAt(ctx, box)
	if err != nil {
		return err
	}
	_, err = s.js.CreateOrUpdateConsumer(ctx, mailStream, jetstream.ConsumerConfig{
		Durable:        string(box),
		FilterSubjects: []string{mailPrefix + toAgent + "." + string(box) + ".>", mailPrefix + toAll + ".>"},
		DeliverPolicy:  jetstream.DeliverByStartSequencePolicy,
		OptStartSeq:    joined,
		AckPolicy:      jetstream.AckExplicitPolicy,
		AckWait:        s.config.AckWait,
		MaxDeliver:     -1, // past a limit JetStream would just stop delivering
		MaxAckPending:  maxUnacknowledged,
		MaxWaiting:     maxWorkers,
	})
	if err != nil {
		return fmt.Errorf("opening the inbox: %w", err)
	}
	s.inboxes.Store(box, struct{}{})
	return nil
}

func (s *Store) deliverable(ctx context.Context, box Box, messages []*nats.Msg) []Delivery {
	deliveries := make([]Delivery, 0, len(messages))
	receipts := s.receiptsOf(box)
	for _, m := range messages {
		record, err := s.screen(ctx, box, m)
		if err == nil {
			deliveries = append(deliveries, Delivery{Record: record, Receipt: receipts.issue(m.Reply), reply: m.Reply})
			continue
		}
		if errors.Is(err, errSkipped) {
			err = s.conn.Publish(m.Reply, acknowledge)
		}
		if err != nil {
			s.config.Logger.Error("a message was held back, and will be tried again", "inbox", box, "error", err)
		}
	}
	return deliveries
}

var errSkipped = errors.New("the inbox is done with the message")

// screen skips an agent's own broadcasts, and what has failed too often.
func (s *Store) screen(ctx context.Context, box Box, m *nats.Msg) (Record, error) {
	record, err := parseRecord(m.Subject, m.Data)
	if err != nil {
		return record, err
	}
	if record.address.share == (share{toAll, box}) {
		return record, errSkipped
	}
	metadata, err := m.Metadata()
	if err != nil || metadata.NumDelivered <= uint64(s.config.MaxDeliveries) {
		return record, err
	}
	if err := s.putAside(ctx, box, record, metadata.Sequence.Stream); err != nil {
		return record, err
	}
	return record, errSkipped
}

// Release hands back messages that never reached the agent, so that they come
// again before any others.
func (s *Store) Release(deliveries []Delivery) {
	for _, d := range deliveries {
		s.release(d.reply)
	}
}

func (s *Store) release(reply string) {
	_ = s.conn.Publish(reply, redeliver) // if this is lost, it comes again after AckWait
}
