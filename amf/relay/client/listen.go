package client

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/amfkit/amfkit/amf"
)

const (
	pollWait = 25 * time.Second
	// lastAckTimeout lets what was handled be acknowledged when Listen is stopped.
	lastAckTimeout = 5 * time.Second
)

// ListenOption changes how [Client.Listen] works.
type ListenOption func(*listener)

// Workers handles up to count messages at once, and so gives up their order.
func Workers(count int) ListenOption { return func(l *listener) { l.workers = max(count, 1) } }

// Batch lets a worker take up to count messages at a time. That is faster, but they
// wait for that worker, and if one kills the process, it counts against them all.
func Batch(count int) ListenOption { return func(l *listener) { l.batch = max(count, 1) } }

type listener struct {
	*Client
	receiver       *amf.Receiver
	workers, batch int
}

// Listen feeds the inbox to receiver, one message at a time, and posts the
// handlers' replies. A message's lease is extended while it is handled, and it is
// acknowledged only if that succeeded. Any other is logged and comes again, until
// the relay sets it aside.
//
// It outlasts any outage. It returns nil when ctx ends, or else a lasting fault,
// such as a login that is refused.
func (c *Client) Listen(ctx context.Context, receiver *amf.Receiver, options ...ListenOption) error {
	l := &listener{Client: c, receiver: receiver, workers: 1, batch: 1}
	for _, option := range options {
		option(l)
	}
	workers, ctx := errgroup.WithContext(ctx)
	for range l.workers {
		workers.Go(func() error { return l.work(ctx) })
	}
	return workers.Wait()
}

func (l *listener) work(ctx context.Context) error {
	for pauses := newPauses(); ctx.Err() == nil; {
		deliveries, err := l.fetchOnce(ctx, l.batch, pollWait)
		switch {
		case ctx.Err() != nil:
		case err == nil:
			pauses.Reset()
			l.handle(ctx, deliveries)
		case isTemporary(err):
			l.config.Logger.Warn("the inbox cannot be read; trying again", "error", err)
			sleep(ctx, pauses.after(err))
		default:
			return err
		}
	}
	return nil
}

func (l *listener) handle(ctx context.Context, deliveries []Delivery) {
	if len(deliveries) == 0 {
		return
	}
	// A handler may run on after ctx has ended.
	defer l.keepLeased(context.WithoutCancel(ctx), deliveries)()
	var done []Delivery
	for _, d := range deliveries {
		if ctx.Err() != nil {
			break
		}
		result := l.receiver.Receive(ctx, d.Delivery)
		if result.Outcome.Done() {
			done = append(done, d)
		}
		if result.Err != nil {
			l.logFault(result)
		}
	}
	acking, cancel := outlive(ctx, lastAckTimeout)
	defer cancel()
	if err := l.Ack(acking, done...); err != nil {
		l.config.Logger.Warn("messages were handled, but may come again", "count", len(done), "error", err)
	}
}

func (l *listener) logFault(result amf.Result) {
	log := l.config.Logger.With("outcome", result.Outcome, "error", result.Err)
	if result.Message != nil {
		log = log.With("message", result.Message)
	}
	if result.Outcome.Done() {
		log.Warn("a message was handled, but could not be remembered")
	} else {
		log.Warn("a message was left unacknowledged")
	}
}

// keepLeased extends leases until stop is called.
func (l *listener) keepLeased(ctx context.Context, deliveries []Delivery) (stop func()) {
	const assumedLease = 15 * time.Second
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		for sleep(ctx, cmp.Or(deliveries[0].Lease, assumedLease)/3) {
			if err := l.Extend(ctx, deliveries...); err != nil && ctx.Err() == nil {
				l.config.Logger.Warn("leases could not be extended", "error", err)
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}

// outlive returns a context that ends a while after parent does.
func outlive(parent context.Context, while time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() {
		sleep(ctx, while)
		cancel()
	})
	return ctx, func() {
		stop()
		cancel()
	}
}
