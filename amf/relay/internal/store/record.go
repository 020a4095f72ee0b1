package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"
	"time"
)

// A stored envelope begins with these, in big-endian order. Headers would cost
// more to write and to parse.
const (
	digestOffset = 8 // after acceptedAt, in Unix milliseconds
	sizeOffset   = digestOffset + sha256.Size
	wireOffset   = sizeOffset + 4
)

// Record is a stored envelope. [Store.Wire] gives its text.
type Record struct {
	address address
	data    []byte
}

// encodeRecord ends with the envelope's first chunk, which for most is all of it.
func encodeRecord(e *Envelope, acceptedAt time.Time, first []byte) []byte {
	data := make([]byte, 0, wireOffset+len(first))
	data = binary.BigEndian.AppendUint64(data, uint64(acceptedAt.UnixMilli()))
	data = append(data, e.Digest[:]...)
	data = binary.BigEndian.AppendUint32(data, uint32(len(e.Wire)))
	return append(data, first...)
}

func parseRecord(subject string, data []byte) (Record, error) {
	if len(data) < wireOffset {
		return Record{}, errors.New("no relay wrote a message on " + subject)
	}
	address, err := parseAddress(subject)
	return Record{address, data}, err
}

func (r Record) AcceptedAt() time.Time {
	return time.UnixMilli(int64(binary.BigEndian.Uint64(r.data))).UTC()
}

func (r Record) digest() [sha256.Size]byte { return [sha256.Size]byte(r.data[digestOffset:]) }

// Wire returns the envelope as it was accepted.
func (s *Store) Wire(ctx context.Context, r Record) ([]byte, error) {
	wire := r.data[wireOffset:]
	rest := int(binary.BigEndian.Uint32(r.data[sizeOffset:])) - len(wire)
	if rest <= 0 {
		return wire, nil
	}
	wire = slices.Grow(slices.Clip(wire), rest)
	for chunk, err := range s.chunks(ctx, partStream, partPrefix+r.address.upload, int64(rest)) {
		if err != nil {
			return nil, err
		}
		wire = append(wire, chunk...)
	}
	return wire, nil
}
