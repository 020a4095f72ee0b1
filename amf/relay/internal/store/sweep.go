package store

import (
	"context"
	"errors"
	"math"
	"time"
)

const (
	sweepEvery = time.Minute
	// settleTime is the age at which no repeat refers to a message any more.
	settleTime = repeatWindow + 30*time.Second
	// MinRetention keeps expiry from cutting the memory of repeats short.
	MinRetention = 15 * time.Minute

	// subjectPage is how many subjects JetStream lists at once. A longer list may
	// have gaps if subjects come and go between its pages.
	subjectPage = 100_000
)

// Sweep removes mail that is settled and acknowledged, or past its retention, as
// if the time were later by ahead. Relays may sweep at the same time.
func (s *Store) Sweep(ctx context.Context, ahead time.Duration) error {
	settled, err := s.firstYoungerThan(ctx, mailStream, settleTime-ahead)
	if err != nil {
		return err
	}
	if err := s.removeAcknowledged(ctx, settled); err != nil {
		return err
	}
	retained, err := s.firstYoungerThan(ctx, mailStream, s.config.Retention-ahead)
	if err != nil {
		return err
	}
	expired, err := s.purgeBelow(ctx, mailStream, mailPrefix+">", retained)
	if err != nil {
		return err
	}
	if expired > 0 {
		s.expired.Add(expired)
		s.config.Logger.Warn("messages expired unacknowledged", "count", expired, "retention", s.config.Retention)
	}
	return s.removeOrphanedParts(ctx, settleTime-ahead)
}

// firstYoungerThan goes by the server's clock, which dated the messages.
func (s *Store) firstYoungerThan(ctx context.Context, stream string, age time.Duration) (uint64, error) {
	info, err := s.info(ctx, stream, "")
	if err != nil {
		return 0, err
	}
	found, err := s.get(ctx, stream, query{Next: ">", Since: info.TimeStamp.Add(-age)})
	if errors.Is(err, ErrNotFound) {
		return info.State.LastSeq + 1, nil
	}
	return found.Sequence, err
}

// first returns the first sequence of a subject at or after from, or the largest
// number if there is none.
func (s *Store) first(ctx context.Context, stream, subject string, from uint64) (uint64, error) {
	found, err := s.get(ctx, stream, query{Next: subject, From: from})
	if errors.Is(err, ErrNotFound) {
		return math.MaxUint64, nil
	}
	return found.Sequence, err
}

// purgeBelow looks first, since even an idle purge makes work for every consumer.
func (s *Store) purgeBelow(ctx context.Context, stream, subject string, below uint64) (removed uint64, _ error) {
	if first, err := s.first(ctx, stream, subject, 0); err != nil || first >= below {
		return 0, err
	}
	if subject == mailPrefix+">" {
		subject = "" // whole blocks can then go unread
	}
	return s.purge(ctx, stream, subject, below)
}

func (s *Store) removeAcknowledged(ctx context.Context, settled uint64) error {
	if first, err := s.first(ctx, mailStream, ">", 0); err != nil || first >= settled {
		return err
	}
	addresses, err := s.addresses(ctx, mailStream, mailPrefix)
	if err != nil {
		return err
	}
	progress, err := s.progress(ctx)
	if err != nil {
		return err
	}
	// Below common, no message of any subject is needed.
	common, bounds := settled, make(map[string]uint64, len(addresses))
	for address := range addresses {
		subject, bound := address.subject(mailPrefix), min(settled, progress.of(address.share))
		if bound < settled {
			needed, err := s.first(ctx, mailStream, subject, bound)
			if err != nil {
				return err
			}
			common = min(common, needed)
		}
		bounds[subject] = bound
	}
	if len(addresses) < subjectPage {
		if _, err := s.purgeBelow(ctx, mailStream, mailPrefix+">", common); err != nil || common == settled {
			return err
		}
	}
	for subject, bound := range bounds {
		if _, err := s.purgeBelow(ctx, mailStream, subject, bound); err != nil {
			return err
		}
	}
	return nil
}

// removeOrphanedParts removes the chunks of envelopes that are gone.
func (s *Store) removeOrphanedParts(ctx context.Context, age time.Duration) error {
	settled, err := s.firstYoungerThan(ctx, partStream, age)
	if err != nil {
		return err
	}
	parts, err := s.info(ctx, partStream, partPrefix+">")
	if err != nil {
		return err
	}
	candidates := parts.State.Subjects
	if len(candidates) == 0 {
		return nil
	}
	addresses, err := s.addresses(ctx, mailStream, mailPrefix)
	if err != nil {
		return err
	}
	for address := range addresses {
		delete(candidates, partPrefix+address.upload)
	}
	for subject := range candidates {
		used, err := s.isUsed(ctx, subject[len(partPrefix):])
		if err == nil && !used {
			_, err = s.purgeBelow(ctx, partStream, subject, settled)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isUsed looks in the mail twice, since a record may be moving either way.
func (s *Store) isUsed(ctx context.Context, upload string) (bool, error) {
	for _, place := range []source{{mailStream, mailPrefix}, {asideStream, asidePrefix}, {mailStream, mailPrefix}} {
		if _, err := s.get(ctx, place.stream, query{Last: place.prefix + "*.*.*." + upload}); !errors.Is(err, ErrNotFound) {
			return true, err
		}
	}
	return false, nil
}
