package store

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// JetStream syncs each message that is published alone. An atomic batch costs a
// handful of syncs however long it is, so requests that wait at the same time
// share one.
const (
	minBatch      = 16
	maxBatchBytes = 16 << 20
)

// batching depends on the server.
type batching struct{ maxBatch, writers int }

var (
	// A lone server commits one batch at a time, so the longer they are the better.
	embeddedBatching = batching{maxBatch: 8000, writers: 1}
	// A cluster has JetStream's default limit, and round trips to overlap.
	clusterBatching = batching{maxBatch: 1000, writers: 3}
)

const (
	batchIDHeader       = "Nats-Batch-Id"
	batchSequenceHeader = "Nats-Batch-Sequence"
	batchCommitHeader   = "Nats-Batch-Commit"
)

type message struct {
	subject string
	id      string // may be empty
	data    []byte
	// earlier is set to the sequence of the message that already had the id.
	earlier uint64
}

func (m *message) encode() *nats.Msg {
	header := nats.Header{}
	if m.id != "" {
		header = withID(m.id)
	}
	return &nats.Msg{Subject: m.subject, Header: header, Data: m.data}
}

// write is one request's mail, on its way to a writer.
type write struct {
	messages []*message
	done     chan error
}

var errUnbatched = errors.New("the batch was refused")

// writeMail is writeInOrder, in a batch with other callers' mail where that pays.
func (s *Store) writeMail(ctx context.Context, messages []*message) error {
	if len(messages) == 0 || len(messages) > s.maxBatch/2 || sizeOf(messages) > maxBatchBytes/2 {
		return s.writeInOrder(ctx, messages)
	}
	w := &write{messages: messages, done: make(chan error, 1)}
	patience, cancel := context.WithTimeout(ctx, 2*timeout)
	defer cancel()
	select {
	case s.writes <- w:
	case <-patience.Done():
		return patience.Err()
	}
	if err := <-w.done; !errors.Is(err, errUnbatched) {
		return err
	}
	return s.writeInOrder(ctx, messages)
}

func (s *Store) runWriter(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-s.writes:
			s.writeGroup(ctx, s.gather(first))
		}
	}
}

// gather adds the writes that are waiting. Since each is at most half a batch,
// stopping at half keeps the group within one.
func (s *Store) gather(first *write) []*write {
	group, count, size := []*write{first}, len(first.messages), sizeOf(first.messages)
	for count <= s.maxBatch/2 && size <= maxBatchBytes/2 {
		select {
		case next := <-s.writes:
			group, count, size = append(group, next), count+len(next.messages), size+sizeOf(next.messages)
		default:
			return group
		}
	}
	return group
}

func (s *Store) writeGroup(ctx context.Context, group []*write) {
	var all []*message
	for _, w := range group {
		all = append(all, w.messages...)
	}
	if len(all) >= minBatch {
		err := s.writeBatch(ctx, all)
		for _, w := range group {
			w.done <- err
		}
		return
	}
	var running sync.WaitGroup
	for _, w := range group {
		running.Go(func() { w.done <- s.writeEach(ctx, w.messages) })
	}
	running.Wait()
}

// writeInOrder makes messages for one stream durable. If it fails, those that
// were stored come before those that were not, so a retry keeps their order.
func (s *Store) writeInOrder(ctx context.Context, messages []*message) error {
	for len(messages) > 0 {
		count, size := 0, 0
		for ; count < min(len(messages), s.maxBatch) && size < maxBatchBytes; count++ {
			size += len(messages[count].data)
		}
		err := errUnbatched
		if count >= minBatch {
			err = s.writeBatch(ctx, messages[:count])
		}
		if errors.Is(err, errUnbatched) {
			err = s.writeEach(ctx, messages[:count])
		}
		if err != nil {
			return err
		}
		messages = messages[count:]
	}
	return nil
}

// writeBatch stores all or nothing. JetStream refuses a batch with a repeat in
// it, without saying which, or one that is past the server's own limits.
func (s *Store) writeBatch(ctx context.Context, messages []*message) error {
	id := []string{rand.Text()}
	encode := func(i int) *nats.Msg {
		m := messages[i].encode()
		m.Header[batchIDHeader], m.Header[batchSequenceHeader] = id, []string{strconv.Itoa(i + 1)}
		return m
	}
	last := len(messages) - 1
	for i := range last {
		if err := s.conn.PublishMsg(encode(i)); err != nil {
			return err
		}
	}
	commit := encode(last)
	commit.Header[batchCommitHeader] = []string{"1"}
	_, err := s.request(ctx, commit)
	if _, refused := errors.AsType[*jetstream.APIError](err); refused {
		return errUnbatched
	}
	return err
}

func (s *Store) writeEach(ctx context.Context, messages []*message) error {
	for _, m := range messages {
		a, err := s.requestSettled(ctx, m.encode())
		if err != nil {
			return err
		}
		if a.Duplicate {
			m.earlier = a.Sequence
		}
	}
	return nil
}

// requestSettled waits while a cluster is still replicating a message with the same id.
func (s *Store) requestSettled(ctx context.Context, m *nats.Msg) (answer, error) {
	const attempts = 100
	a, err := s.request(ctx, m)
	for i := 0; i < attempts && hasCode(err, codeDuplicateInFlight) && sleep(ctx, timeout/attempts) == nil; i++ {
		a, err = s.request(ctx, m)
	}
	return a, err
}

func sizeOf(messages []*message) (size int) {
	for _, m := range messages {
		size += len(m.data)
	}
	return size
}
