package relay_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/client"
)

// load keeps senders busy, and records what got a 202 and what arrived.
type load struct {
	t                *testing.T
	stopping         atomic.Bool
	senders, readers sync.WaitGroup
	stopReading      context.CancelFunc

	mu       sync.Mutex
	requests map[string]int // that got a 202, by sender
	accepted map[arrival]bool
	// arrived holds each acceptedAt. A second one means that a retry was stored again.
	arrived    map[arrival]time.Time
	deliveries int
}

type arrival struct {
	reader string
	wire   [sha256.Size]byte
}

// Each sender takes another path to the disk.
var loadSenders = map[string]struct {
	to          string
	batch, size int
}{
	"single":      {"bob", 1, 100},
	"batch":       {"bob", 40, 100},
	"broadcaster": {everyone, 3, 100},
	"large":       {"bob", 1, 600_000},
}

var loadAgents = []string{"single", "batch", "broadcaster", "large", "bob", "latecomer"}

func startLoad(t *testing.T, clientOf func(agent string) *client.Client) *load {
	l := &load{t: t, requests: map[string]int{}, accepted: map[arrival]bool{}, arrived: map[arrival]time.Time{}}
	ctx, cancel := context.WithCancel(context.Background())
	l.stopReading = cancel
	t.Cleanup(func() {
		l.stopping.Store(true)
		cancel()
		l.senders.Wait()
		l.readers.Wait()
	})
	for sender := range loadSenders {
		l.senders.Go(func() { l.send(ctx, clientOf(sender), sender) })
	}
	l.readers.Go(func() { l.read(ctx, clientOf("bob"), "bob") })
	l.readers.Go(func() {
		l.senders.Wait()
		l.read(ctx, clientOf("latecomer"), "latecomer")
	})
	return l
}

func (l *load) send(ctx context.Context, c *client.Client, sender string) {
	kind := loadSenders[sender]
	to, readers := amf.To(kind.to), []string{kind.to}
	if kind.to == everyone {
		to, readers = amf.Broadcast(), []string{"bob", "latecomer"}
	}
	payload := amf.NewEvent("load", strings.Repeat("x", kind.size))
	for ; !l.stopping.Load(); time.Sleep(time.Duration(kind.batch*kind.size) * 50 * time.Nanosecond) {
		envelopes := make([][]byte, kind.batch)
		for i := range envelopes {
			envelopes[i] = must(amf.Sign(sender, to, payload, keyOf(sender)))
		}
		if err := c.Post(ctx, envelopes...); err != nil {
			l.t.Errorf("%s gave up: %v", sender, err)
			return
		}
		l.mu.Lock()
		l.requests[sender]++
		for _, wire := range envelopes {
			for _, reader := range readers {
				l.accepted[arrival{reader, sha256.Sum256(wire)}] = true
			}
		}
		l.mu.Unlock()
	}
}

func (l *load) read(ctx context.Context, c *client.Client, reader string) {
	for {
		deliveries, err := c.Fetch(ctx, 200, time.Second)
		l.mu.Lock()
		for _, d := range deliveries {
			key := arrival{reader, sha256.Sum256(d.Wire)}
			if first, ok := l.arrived[key]; ok && !first.Equal(d.AcceptedAt) {
				l.t.Errorf("%s was stored twice", idOf(d.Wire))
			}
			l.arrived[key] = d.AcceptedAt
		}
		l.deliveries += len(deliveries)
		l.mu.Unlock()
		if err == nil {
			err = c.Ack(ctx, deliveries...)
		}
		if ctx.Err() != nil {
			return
		} else if err != nil {
			l.t.Errorf("%s gave up: %v", reader, err)
			return
		}
	}
}

// awaitProgress returns once so many senders have each got two more 202s.
func (l *load) awaitProgress(senders int) {
	l.t.Helper()
	l.mu.Lock()
	before := maps.Clone(l.requests)
	l.mu.Unlock()
	eventually(l.t, fmt.Sprint(senders, " senders get through"), func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		through := 0
		for sender, count := range l.requests {
			if count >= before[sender]+2 {
				through++
			}
		}
		return through >= senders
	})
}

// finish requires that exactly what got a 202 arrives.
func (l *load) finish() {
	l.t.Helper()
	l.stopping.Store(true)
	l.senders.Wait()
	eventually(l.t, "every accepted envelope has arrived", func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		for key := range l.accepted {
			if _, ok := l.arrived[key]; !ok {
				return false
			}
		}
		return true
	})
	l.stopReading()
	l.readers.Wait()
	expectEqual(l.t, len(l.accepted), len(l.arrived))
	l.t.Logf("all %d arrived, in %d deliveries; requests by sender: %v", len(l.accepted), l.deliveries, l.requests)
}
