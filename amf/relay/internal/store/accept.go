package store

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// Envelope is verified mail, and then what became of it.
type Envelope struct {
	Sender Box
	// Recipient is empty for a broadcast.
	Recipient Box
	ID        string
	Digest    [sha256.Size]byte
	Wire      []byte

	// Repeat tells that it had been accepted before.
	Repeat bool
	// Refusal is nil, ErrConflict, ErrFull or ErrShareFull.
	Refusal error
}

var ErrConflict = errors.New("the sender has used this id for other content")

func (e *Envelope) share() share {
	if e.Recipient == "" {
		return share{toAll, e.Sender}
	}
	return share{toAgent, e.Recipient}
}

func (e *Envelope) messageID() string {
	sum := sha256.Sum256([]byte(string(e.Sender) + e.ID))
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}

// Accept makes envelopes durable, in their order, and notes the outcome in each.
// After an error any of them may have been stored.
func (s *Store) Accept(ctx context.Context, envelopes []*Envelope, acceptedAt time.Time) error {
	messages := make([]message, len(envelopes))
	pending := make([]*message, 0, len(envelopes))
	// Once a share has refused, a smaller envelope must not overtake.
	full := map[share]error{}
	for i, e := range envelopes {
		m, owner := &messages[i], e.share()
		m.id = e.messageID()
		if full[owner] == nil {
			if err := s.mailSpace.reserve(owner, len(e.Wire)); err != nil {
				full[owner] = err
			}
		}
		address, cut := newAddress(owner, len(e.Wire)), min(len(e.Wire), s.chunkSize)
		first, rest := e.Wire[:cut], e.Wire[cut:]
		if full[owner] != nil || len(rest) > 0 {
			if err := s.findEarlier(ctx, m, address); err != nil {
				return err
			}
		}
		if m.earlier != 0 {
			continue
		}
		if e.Refusal = full[owner]; e.Refusal != nil {
			continue
		}
		if len(rest) > 0 {
			address.upload = newUpload()
			if err := s.writeParts(ctx, address.upload, rest); err != nil {
				return err
			}
		}
		m.subject, m.data = address.subject(mailPrefix), encodeRecord(e, acceptedAt, first)
		pending = append(pending, m)
	}
	if err := s.writeMail(ctx, pending); err != nil {
		return err
	}
	for i, e := range envelopes {
		if messages[i].earlier != 0 {
			if err := s.compare(ctx, e, messages[i].earlier); err != nil {
				return err
			}
		}
	}
	return nil
}

// findEarlier learns whether an id is taken, without storing anything: JetStream
// looks for a duplicate before it refuses a rollup.
func (s *Store) findEarlier(ctx context.Context, m *message, a address) error {
	probe := (&message{subject: a.subject(mailPrefix), id: m.id}).encode()
	probe.Header.Set(jetstream.MsgRollup, "never")
	answer, err := s.requestSettled(ctx, probe)
	if hasCode(err, codeRollupRefused) {
		return nil
	}
	m.earlier = answer.Sequence
	return err
}

// writeParts comes before the record that names them. If that never follows, a
// sweep removes them.
func (s *Store) writeParts(ctx context.Context, upload string, wire []byte) error {
	var parts []*message
	for part := range slices.Chunk(wire, s.chunkSize) {
		parts = append(parts, &message{subject: partPrefix + upload, data: part})
	}
	return s.writeInOrder(ctx, parts)
}

func (s *Store) compare(ctx context.Context, e *Envelope, earlier uint64) error {
	found, err := s.get(ctx, mailStream, query{From: earlier})
	if err != nil {
		return fmt.Errorf("reading the message that a repeat refers to: %w", err)
	}
	record, err := parseRecord(found.Subject, found.Data)
	if err != nil {
		return err
	}
	if e.Repeat = record.digest() == e.Digest; !e.Repeat {
		e.Refusal = ErrConflict
	}
	return nil
}
