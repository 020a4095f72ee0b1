package store

import (
	"context"
	"math"
	"sync"
	"time"
)

const measureEvery = time.Second

// Space is in bytes, for one replica.
type Space struct{ Used, Free int64 }

// ledger divides storage: a share may grow only while it is smaller than what is
// left. One agent that never reads thus gets half, two get a third each, and
// however many there are, some room stays for the others.
type ledger struct {
	mu sync.Mutex
	Space
	held map[share]int64
	// recent is what was reserved since a measurement began, which may miss it.
	recent map[share]int64
}

// reserve counts size as used until the next measurement says what really is.
func (l *ledger) reserve(owner share, size int) error {
	need := int64(size + overhead)
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case need > l.Free:
		return ErrFull
	case l.held[owner]+need > l.Free:
		return ErrShareFull
	}
	l.Used, l.Free = l.Used+need, l.Free-need
	l.held[owner] += need
	l.recent[owner] += need
	return nil
}

func (l *ledger) beginMeasuring() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.recent = map[share]int64{}
}

func (l *ledger) measured(space Space, held map[share]int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for owner, size := range l.recent {
		held[owner] += size
		space.Used, space.Free = space.Used+size, max(0, space.Free-size)
	}
	l.Space, l.held = space, held
}

func (l *ledger) space() Space {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.Space
}

// source is a stream that takes up a ledger's space. Prefix is that of its
// subjects with an address, if it has any.
type source struct{ stream, prefix string }

func (s *Store) measure(ctx context.Context) error {
	room, err := s.room(ctx)
	if err != nil {
		return err
	}
	err = s.measureInto(ctx, &s.mailSpace, s.config.MaxMailBytes, room,
		source{mailStream, mailPrefix}, source{asideStream, asidePrefix}, source{stream: partStream})
	if err != nil {
		return err
	}
	return s.measureInto(ctx, &s.blobSpace, s.config.MaxBlobBytes, room, source{blobStream, blobPrefix})
}

func (s *Store) measureInto(ctx context.Context, l *ledger, limit, room int64, sources ...source) error {
	l.beginMeasuring()
	var used int64
	for _, source := range sources {
		info, err := s.info(ctx, source.stream, "")
		if err != nil {
			return err
		}
		used += int64(info.State.Bytes)
		if source.stream == asideStream {
			s.heldAside.Store(info.State.Msgs)
		}
	}
	free := max(0, min(limit-used, room))
	held := map[share]int64{}
	// Listing subjects is slow, and needless while no share can be near what is left.
	if used > free/16 {
		for _, source := range sources {
			if err := s.addShares(ctx, held, source); err != nil {
				return err
			}
		}
	}
	l.measured(Space{used, free}, held)
	return nil
}

func (s *Store) addShares(ctx context.Context, held map[share]int64, source source) error {
	if source.prefix == "" {
		return nil
	}
	counts, err := s.addresses(ctx, source.stream, source.prefix)
	for address, count := range counts {
		held[address.share] += int64(count) * address.typicalSize()
	}
	return err
}

// addresses counts the messages at each address.
func (s *Store) addresses(ctx context.Context, stream, prefix string) (map[address]uint64, error) {
	info, err := s.info(ctx, stream, prefix+">")
	if err != nil {
		return nil, err
	}
	counts := make(map[address]uint64, len(info.State.Subjects))
	for subject, count := range info.State.Subjects {
		address, err := parseAddress(subject)
		if err != nil {
			return nil, err
		}
		counts[address] = count
	}
	return counts, nil
}

// room is what the disk or the NATS account can still take, less a reserve for
// logins, acknowledgements and compaction.
func (s *Store) room(ctx context.Context) (int64, error) {
	var total, free int64
	if s.embedded != nil {
		var err error
		if total, free, err = diskSpace(s.config.Dir); err != nil {
			return 0, err
		}
	} else {
		account, err := s.js.AccountInfo(ctx)
		if err != nil || account.Limits.MaxStore <= 0 {
			return math.MaxInt64, err
		}
		replicas := int64(s.replicas)
		total, free = account.Limits.MaxStore/replicas, (account.Limits.MaxStore-int64(account.Store))/replicas
	}
	return free - min(total/10, 1<<30), nil
}
