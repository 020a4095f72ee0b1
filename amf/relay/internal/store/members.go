package store

import (
	"context"
	"strconv"
)

// SetMembers names the agents for whom broadcasts wait. It notes where in the mail
// each new one joined, and so must return before any mail is accepted for them.
func (s *Store) SetMembers(ctx context.Context, members []Box) error {
	known, err := s.info(ctx, stateStream, joinedPrefix+">")
	if err != nil {
		return err
	}
	mail, err := s.info(ctx, mailStream, "")
	if err != nil {
		return err
	}
	next := strconv.AppendUint(nil, mail.State.LastSeq+1, 10)
	var joining []*message
	for _, box := range members {
		if subject := joinedPrefix + string(box); known.State.Subjects[subject] == 0 {
			joining = append(joining, &message{subject: subject, data: next})
		}
	}
	if err := s.writeInOrder(ctx, joining); err != nil {
		return err
	}
	s.members.Store(&members)
	return nil
}

// joinedAt returns the first sequence that may be for an agent. Of the notes of
// racing relays, the first counts.
func (s *Store) joinedAt(ctx context.Context, box Box) (uint64, error) {
	if sequence, ok := s.joined.Load(box); ok {
		return sequence.(uint64), nil
	}
	note, err := s.get(ctx, stateStream, query{Next: joinedPrefix + string(box)})
	if err != nil {
		return 0, err
	}
	sequence, err := strconv.ParseUint(string(note.Data), 10, 64)
	if err == nil {
		s.joined.Store(box, sequence)
	}
	return sequence, err
}
