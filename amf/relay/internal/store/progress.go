package store

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// progress holds, for each inbox, a sequence below which all is acknowledged.
type progress struct {
	inboxes map[Box]uint64
	// slowest has the members, the one that is furthest behind first. It is nil
	// until they are known.
	slowest []Box
}

func (s *Store) progress(ctx context.Context) (p progress, _ error) {
	stream, err := s.js.Stream(ctx, mailStream)
	if err != nil {
		return p, err
	}
	p.inboxes = map[Box]uint64{}
	consumers := stream.ListConsumers(ctx)
	for consumer := range consumers.Info() {
		p.inboxes[Box(consumer.Name)] = consumer.AckFloor.Stream + 1
	}
	members := s.members.Load()
	if err := consumers.Err(); err != nil || members == nil {
		return p, err
	}
	for _, box := range *members {
		joined, err := s.joinedAt(ctx, box)
		if err != nil {
			return p, err
		}
		p.inboxes[box] = max(p.inboxes[box], joined)
	}
	p.slowest = append([]Box{}, *members...)
	slices.SortFunc(p.slowest, func(a, b Box) int { return cmp.Compare(p.inboxes[a], p.inboxes[b]) })
	return p, nil
}

// of returns the sequence below which nobody waits for a share's mail.
func (p progress) of(owner share) uint64 {
	if owner.kind == toAgent {
		return p.inboxes[owner.box]
	}
	if p.slowest == nil {
		return 0
	}
	for _, box := range p.slowest {
		if box != owner.box {
			return p.inboxes[box]
		}
	}
	return math.MaxUint64
}
