package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/mod/semver"
)

const (
	// minServerVersion is the oldest whose purge of one subject is known to leave
	// a consumer's other subjects alone.
	minServerVersion = "v2.15"

	// timeout bounds one exchange with JetStream. A request that went to a leader
	// as it died gets no answer at all.
	timeout = 5 * time.Second

	maxChunkSize  = 256 << 10
	minMaxPayload = 4 << 10
)

func (s *Store) connect(ctx context.Context) (err error) {
	log := s.config.Logger
	options := []nats.Option{
		nats.Name("amf-relay"),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(250 * time.Millisecond),
		// A write that was buffered during an outage could overtake its own retry.
		nats.ReconnectBufSize(-1),
		nats.PingInterval(10 * time.Second),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("lost the connection to NATS", "error", err) }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("connected to NATS again") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS reports a fault", "error", err) }),
	}
	s.batching = clusterBatching
	if s.config.URL == "" {
		s.batching = embeddedBatching
		if s.embedded, err = startEmbedded(ctx, s.config.Dir, log); err != nil {
			return err
		}
		options = append(options, nats.InProcessServer(s.embedded.server), nats.Timeout(time.Minute))
	}
	s.conn, err = nats.Connect(s.config.URL, append(options, s.config.NATSOptions...)...)
	if _, quotesPassword := errors.AsType[*url.Error](err); quotesPassword {
		return errors.New("the address of NATS is not a URL; percent-encode any password or token in it")
	} else if err != nil {
		return fmt.Errorf("connecting to NATS: %w", err)
	}
	if version := s.conn.ConnectedServerVersion(); semver.Compare(semver.MajorMinor("v"+version), minServerVersion) < 0 {
		return fmt.Errorf("the NATS server has version %s, but the relay needs %s or later", version, minServerVersion)
	}
	limit := int(s.conn.MaxPayload())
	if limit < minMaxPayload {
		return fmt.Errorf("the NATS server's max_payload is %d, but the relay needs %d or more", limit, minMaxPayload)
	}
	// Half the limit leaves room for headers, and for base64 when a chunk is read back.
	s.chunkSize = min(limit/2, maxChunkSize)
	s.js, err = jetstream.New(s.conn, jetstream.WithDefaultTimeout(timeout))
	return err
}
