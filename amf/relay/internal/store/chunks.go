package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
)

// chunks yields the messages of a subject until they add up to size.
func (s *Store) chunks(ctx context.Context, stream, subject string, size int64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for next := uint64(1); size > 0; {
			chunk, err := s.get(ctx, stream, query{Next: subject, From: next})
			if errors.Is(err, ErrNotFound) {
				err = fmt.Errorf("the last %d bytes of %s are missing", size, subject)
			}
			if !yield(chunk.Data, err) || err != nil {
				return
			}
			next, size = chunk.Sequence+1, size-int64(len(chunk.Data))
		}
	}
}
