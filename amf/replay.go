package amf

import (
	"context"
	"crypto/sha256"
	"errors"
	"time"
)

// ReplayRecord is what a [Receiver] remembers of a message.
type ReplayRecord struct {
	// Receiver, Sender and ID together are the key. Each is any text, of any length.
	Receiver, Sender, ID string
	// Content is a hash of the payload, which tells a repeat from a reused id.
	Content [sha256.Size]byte
	// Done is false while the handler runs.
	Done bool
	// Reply is the envelope that answers a repeat, or nil.
	Reply []byte
	// Expires is the earliest time at which a record that is done may be dropped.
	Expires time.Time
}

// ReplayStore holds the records of one or more receivers. Its methods are called
// concurrently. A store that outlives its receivers must in time drop the running
// records of one that died, or their messages are put off for ever.
type ReplayStore interface {
	// Begin, in one atomic step, either stores record and returns nil, or returns
	// the record that has the same key. If that has the same Content, its Expires
	// becomes the later of the two. Without room for a new record, Begin returns
	// [ErrReplayStoreFull]: it never drops one early.
	Begin(ctx context.Context, record ReplayRecord) (earlier *ReplayRecord, err error)
	// Finish replaces a running record with one that is done, keeping the later Expires.
	Finish(ctx context.Context, record ReplayRecord) error
	// Clear removes a running record.
	Clear(ctx context.Context, record ReplayRecord) error
}

// ErrReplayStoreFull comes with [Later] when a [ReplayStore] has no room for a
// sender's message until older records expire.
var ErrReplayStoreFull = errors.New("amf: too many recent messages are remembered")
