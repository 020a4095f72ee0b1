package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Aside is a message that was delivered too often without being acknowledged.
type Aside struct {
	Record
	Number uint64
	Inbox  Box
	Since  time.Time
}

// putAside asks for no space: the original is about to go, and would otherwise
// come back for ever.
func (s *Store) putAside(ctx context.Context, box Box, r Record, sequence uint64) error {
	r.address.share = share{toAgent, box}
	m := &message{subject: r.address.subject(asidePrefix), id: fmt.Sprint(box, ".", sequence), data: r.data}
	if err := s.writeEach(ctx, []*message{m}); err != nil {
		return fmt.Errorf("setting a message aside: %w", err)
	}
	if m.earlier == 0 {
		s.setAside.Add(1)
		s.config.Logger.Warn("set a message aside", "inbox", box, "deliveries", s.config.MaxDeliveries)
	}
	return nil
}

// NextAside returns the first message whose number is above after, or ErrNotFound.
func (s *Store) NextAside(ctx context.Context, after uint64) (Aside, error) {
	return s.getAside(ctx, query{Next: asidePrefix + ">", From: after + 1})
}

func (s *Store) getAside(ctx context.Context, q query) (Aside, error) {
	if q.From == 0 {
		return Aside{}, ErrNotFound
	}
	found, err := s.get(ctx, asideStream, q)
	if err != nil {
		return Aside{}, err
	}
	record, err := parseRecord(found.Subject, found.Data)
	return Aside{Record: record, Number: found.Sequence, Inbox: record.address.box, Since: found.Time}, err
}

// Requeue puts a message at the end of the inbox that it failed in, with its
// original acceptedAt.
func (s *Store) Requeue(ctx context.Context, number uint64) error {
	aside, err := s.getAside(ctx, query{From: number})
	if err != nil {
		return err
	}
	m := &message{subject: aside.address.subject(mailPrefix), id: fmt.Sprint("requeue.", number), data: aside.data}
	if err := s.writeEach(ctx, []*message{m}); err != nil {
		return err
	}
	if err := s.Drop(ctx, number); !errors.Is(err, ErrNotFound) {
		return err
	}
	return nil
}

// Drop deletes a message that was set aside.
func (s *Store) Drop(ctx context.Context, number uint64) error {
	if _, err := s.getAside(ctx, query{From: number}); err != nil {
		return err
	}
	_, err := s.call(ctx, "STREAM.MSG.DELETE."+asideStream, map[string]any{"seq": number, "no_erase": true})
	return err
}
