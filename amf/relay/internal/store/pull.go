package store

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// pullChunks bounds a pull's bytes. The record of a large envelope holds one chunk,
// so an answer has at most four of those, however many messages are asked for.
const pullChunks = 5

// pull asks a consumer for messages. Package jetstream offers either waiting until
// a batch is full or not waiting at all; no_wait with an expiry waits for the first
// message and then takes what is there. If ctx ends, pull returns none.
func (s *Store) pull(ctx context.Context, box Box, limit int, wait time.Duration) (messages []*nats.Msg, _ error) {
	arrivals := make(chan *nats.Msg, limit+1)
	subscription, err := s.conn.ChanSubscribe(s.conn.NewInbox(), arrivals)
	if err != nil {
		return nil, err
	}
	defer subscription.Unsubscribe() //nolint:errcheck // it fails only if it is gone already
	request := fmt.Appendf(nil, `{"batch":%d,"max_bytes":%d,"no_wait":true,"expires":%d}`, limit, pullChunks*s.chunkSize, wait)
	endpoint := jetstream.DefaultAPIPrefix + "CONSUMER.MSG.NEXT." + mailStream + "." + string(box)
	if err := s.conn.PublishRequest(endpoint, subscription.Subject, request); err != nil {
		return nil, err
	}
	silence := time.NewTimer(wait + timeout)
	defer silence.Stop()
	for expected := limit; len(messages) < expected; {
		select {
		case m := <-arrivals:
			silence.Reset(timeout)
			if m.Reply != "" {
				messages = append(messages, m)
			} else if unfilled, err := strconv.Atoi(m.Header.Get("Nats-Pending-Messages")); err == nil {
				// On a cluster the end of a pull may overtake its messages.
				expected = limit - unfilled
			} else if len(messages) == 0 {
				return nil, statusError(m)
			} else {
				return messages, nil
			}
		case <-silence.C:
			if messages = append(messages, s.stragglers(subscription, arrivals)...); len(messages) == 0 {
				return nil, errors.New("the inbox does not answer")
			}
			return messages, nil
		case <-ctx.Done():
			for _, m := range append(messages, s.stragglers(subscription, arrivals)...) {
				s.release(m.Reply)
			}
			return nil, nil
		}
	}
	return messages, nil
}

// errNoConsumer means that nothing listened for the pull. On a cluster that is so
// for a moment after an inbox is made, and while it changes its leader.
var errNoConsumer = errors.New("the inbox has no leader")

// statusError is nil for the ordinary ends of a pull.
func statusError(m *nats.Msg) error {
	status, description := m.Header.Get("Status"), m.Header.Get("Description")
	if status == "404" || status == "408" || strings.EqualFold(description, "Leadership Change") {
		return nil
	}
	if status == "503" {
		return errNoConsumer
	}
	return fmt.Errorf("the inbox answers %s %s", status, description)
}

// stragglers ends a pull early, and returns the messages that were on their way.
// Left alone, they would be overtaken by all that comes within AckWait.
func (s *Store) stragglers(subscription *nats.Subscription, arrivals chan *nats.Msg) (messages []*nats.Msg) {
	if subscription.Drain() == nil {
		_ = s.conn.FlushTimeout(timeout) // without a connection nothing more can arrive
	}
	for len(arrivals) > 0 {
		if m := <-arrivals; m.Reply != "" {
			messages = append(messages, m)
		}
	}
	return messages
}
