package amf

import (
	"bytes"
	"cmp"
	"container/heap"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"sync"
	"time"
)

// The limits that apply where a [MemoryReplayStore] sets no other.
const (
	DefaultReplayBytesPerSender = 128 << 20
	DefaultReplayBytes          = 1 << 30
)

// replayRecordCost is about what an entry takes, with its slots in the map and the heap.
const replayRecordCost = 256

// MemoryReplayStore is a [ReplayStore] for one process, which forgets everything
// when that ends. Its zero value is ready for use.
//
// A record counts as 256 bytes plus its reply. The reply of a running handler is
// stored even if it passes a limit.
type MemoryReplayStore struct {
	// MaxBytesPerSender keeps one sender from using up the room of the others.
	MaxBytesPerSender int
	// MaxBytes bounds all senders together. With a shared secret they are countless.
	MaxBytes int

	mu       sync.Mutex
	entries  map[replayKey]*replayEntry
	expiring expiryHeap // of the entries that are done
	used     int
	usedBy   map[replayKey]int
}

// replayKey is a hash, so that an entry's size does not depend on the length of
// its names, and so that it does not keep their message alive.
type replayKey [sha256.Size]byte

func newReplayKey(names ...string) replayKey {
	text := make([]byte, 0, 256)
	for _, name := range names {
		text = append(binary.AppendUvarint(text, uint64(len(name))), name...)
	}
	return sha256.Sum256(text)
}

func (r *ReplayRecord) key() replayKey { return newReplayKey(r.Receiver, r.Sender, r.ID) }

type replayEntry struct {
	key, sender replayKey
	content     [sha256.Size]byte
	reply       []byte
	expires     time.Time
	due         time.Time // its place in the heap, which a later expires does not move
	done        bool
}

// Begin implements [ReplayStore].
func (s *MemoryReplayStore) Begin(_ context.Context, record ReplayRecord) (*ReplayRecord, error) {
	key, sender := record.key(), newReplayKey(record.Sender)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dropExpired(time.Now())

	if e := s.entries[key]; e != nil {
		if e.content == record.Content {
			e.expires = latest(e.expires, record.Expires)
		}
		earlier := record
		earlier.Content, earlier.Done, earlier.Reply, earlier.Expires = e.content, e.done, bytes.Clone(e.reply), e.expires
		return &earlier, nil
	}
	if s.usedBy[sender]+replayRecordCost > cmp.Or(s.MaxBytesPerSender, DefaultReplayBytesPerSender) {
		return nil, fmt.Errorf("%w from %s", ErrReplayStoreFull, quote(record.Sender))
	}
	if s.used+replayRecordCost > cmp.Or(s.MaxBytes, DefaultReplayBytes) {
		return nil, ErrReplayStoreFull
	}
	if s.entries == nil {
		s.entries, s.usedBy = map[replayKey]*replayEntry{}, map[replayKey]int{}
	}
	s.entries[key] = &replayEntry{key: key, sender: sender, content: record.Content, expires: record.Expires}
	s.charge(sender, replayRecordCost)
	return nil, nil
}

// Finish implements [ReplayStore].
func (s *MemoryReplayStore) Finish(_ context.Context, record ReplayRecord) error {
	return s.end(record, func(e *replayEntry) {
		e.done, e.reply, e.expires = true, bytes.Clone(record.Reply), latest(e.expires, record.Expires)
		s.charge(e.sender, len(e.reply))
		s.schedule(e)
	})
}

// Clear implements [ReplayStore].
func (s *MemoryReplayStore) Clear(_ context.Context, record ReplayRecord) error {
	return s.end(record, s.drop)
}

// end applies change to the running entry of record.
func (s *MemoryReplayStore) end(record ReplayRecord, change func(*replayEntry)) error {
	key := record.key()
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[key]
	if e == nil || e.done {
		return fmt.Errorf("amf: the message %s from %s is not running", quote(record.ID), quote(record.Sender))
	}
	change(e)
	return nil
}

func (s *MemoryReplayStore) schedule(e *replayEntry) {
	e.due = e.expires.Round(0) // by the wall clock alone, so that all entries compare alike
	heap.Push(&s.expiring, e)
}

func (s *MemoryReplayStore) dropExpired(now time.Time) {
	for len(s.expiring) > 0 && now.After(s.expiring[0].due) {
		if e := heap.Pop(&s.expiring).(*replayEntry); now.After(e.expires.Round(0)) {
			s.drop(e)
		} else {
			s.schedule(e)
		}
	}
}

func (s *MemoryReplayStore) drop(e *replayEntry) {
	delete(s.entries, e.key)
	s.charge(e.sender, -replayRecordCost-len(e.reply))
}

func (s *MemoryReplayStore) charge(sender replayKey, size int) {
	s.used += size
	if s.usedBy[sender] += size; s.usedBy[sender] == 0 {
		delete(s.usedBy, sender)
	}
}

type expiryHeap []*replayEntry

func (h expiryHeap) Len() int           { return len(h) }
func (h expiryHeap) Less(i, j int) bool { return h[i].due.Before(h[j].due) }
func (h expiryHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *expiryHeap) Push(e any)        { *h = append(*h, e.(*replayEntry)) }

func (h *expiryHeap) Pop() any {
	last := len(*h) - 1
	e := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return e
}
