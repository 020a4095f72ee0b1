package amf

import (
	"bytes"
	"cmp"
	"container/heap"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"sync"
	"time"
)

// The limits that apply where a [MemoryReplayStore] sets no other.
const (
	DefaultReplayBytesPerSender = 256 << 20
	DefaultReplayBytes          = 1 << 30
)

const (
	// replayRecordCost is about what an entry takes, with its slots in the map and the heap.
	replayRecordCost = 128
	// replyOverhead is about what a reply's slot in its map takes.
	replyOverhead = 64
)

// MemoryReplayStore is a [ReplayStore] for one process, which forgets everything
// when that ends. Its zero value is ready for use.
//
// A record counts as 128 bytes, and a reply as 64 more than its length. The reply
// of a running handler is stored even if it passes a limit.
type MemoryReplayStore struct {
	// MaxBytesPerSender keeps one sender from using up the room of the others.
	MaxBytesPerSender int
	// MaxBytes bounds all senders together. With a shared secret they are countless.
	MaxBytes int

	mu       sync.Mutex
	entries  map[replayKey]*replayEntry
	replies  map[replayKey][]byte
	expiring expiryHeap // of the entries that are done
	used     int
	usedBy   map[senderKey]int
}

// replayKey is a hash, so that an entry's size does not depend on the length of
// its names, and so that it does not keep their message alive.
type replayKey [16]byte

// senderKey is a hash with a secret seed. Senders that collide merely share a limit.
type senderKey uint32

var senderSeed = maphash.MakeSeed()

func (r *ReplayRecord) key() replayKey {
	text := make([]byte, 0, 256)
	for _, name := range []string{r.Receiver, r.Sender, r.ID} {
		text = append(binary.AppendUvarint(text, uint64(len(name))), name...)
	}
	sum := sha256.Sum256(text)
	return replayKey(sum[:])
}

// replayEntry takes 64 bytes, and has no pointers for the collector to follow.
type replayEntry struct {
	key     replayKey
	content [sha256.Size]byte
	expires int64 // in Unix milliseconds
	sender  senderKey
	done    bool
}

// Begin implements [ReplayStore].
func (s *MemoryReplayStore) Begin(_ context.Context, record ReplayRecord) (*ReplayRecord, error) {
	key, sender := record.key(), senderKey(maphash.String(senderSeed, record.Sender))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dropExpired(time.Now().UnixMilli())

	if e := s.entries[key]; e != nil {
		if e.content == record.Content {
			e.expires = max(e.expires, record.Expires.UnixMilli())
		}
		earlier := record
		earlier.Content, earlier.Done = e.content, e.done
		earlier.Reply, earlier.Expires = bytes.Clone(s.replies[key]), time.UnixMilli(e.expires)
		return &earlier, nil
	}
	if s.usedBy[sender]+replayRecordCost > cmp.Or(s.MaxBytesPerSender, DefaultReplayBytesPerSender) {
		return nil, fmt.Errorf("%w from %s", ErrReplayStoreFull, quote(record.Sender))
	}
	if s.used+replayRecordCost > cmp.Or(s.MaxBytes, DefaultReplayBytes) {
		return nil, ErrReplayStoreFull
	}
	if s.entries == nil {
		s.entries, s.replies, s.usedBy = map[replayKey]*replayEntry{}, map[replayKey][]byte{}, map[senderKey]int{}
	}
	s.entries[key] = &replayEntry{key: key, sender: sender, content: record.Content, expires: record.Expires.UnixMilli()}
	s.charge(sender, replayRecordCost)
	return nil, nil
}

// Finish implements [ReplayStore].
func (s *MemoryReplayStore) Finish(_ context.Context, record ReplayRecord) error {
	return s.end(record, func(e *replayEntry) {
		e.done, e.expires = true, max(e.expires, record.Expires.UnixMilli())
		if record.Reply != nil {
			s.replies[e.key] = bytes.Clone(record.Reply)
			s.charge(e.sender, replyOverhead+len(record.Reply))
		}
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

func (s *MemoryReplayStore) schedule(e *replayEntry) { heap.Push(&s.expiring, expiry{e.expires, e}) }

func (s *MemoryReplayStore) dropExpired(now int64) {
	for len(s.expiring) > 0 && now > s.expiring[0].due {
		if e := heap.Pop(&s.expiring).(*replayEntry); now > e.expires {
			s.drop(e)
		} else {
			s.schedule(e)
		}
	}
}

func (s *MemoryReplayStore) drop(e *replayEntry) {
	delete(s.entries, e.key)
	s.charge(e.sender, -replayRecordCost)
	if reply, kept := s.replies[e.key]; kept {
		delete(s.replies, e.key)
		s.charge(e.sender, -replyOverhead-len(reply))
	}
}

func (s *MemoryReplayStore) charge(sender senderKey, size int) {
	s.used += size
	if s.usedBy[sender] += size; s.usedBy[sender] == 0 {
		delete(s.usedBy, sender)
	}
}

// expiry is an entry's place in the heap, which a later expires does not move.
type expiry struct {
	due   int64
	entry *replayEntry
}

type expiryHeap []expiry

func (h expiryHeap) Len() int           { return len(h) }
func (h expiryHeap) Less(i, j int) bool { return h[i].due < h[j].due }
func (h expiryHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *expiryHeap) Push(e any)        { *h = append(*h, e.(expiry)) }

func (h *expiryHeap) Pop() any {
	last := len(*h) - 1
	e := (*h)[last].entry
	(*h)[last], *h = expiry{}, (*h)[:last]
	return e
}
