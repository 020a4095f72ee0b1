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

// NewReceiver is [amf.NewReceiver] for the client's agent: where config has no ID,
// Signer or Logger, the client's applies.
func (c *Client) NewReceiver(config amf.ReceiverConfig) (*amf.Receiver, error) {
	config.ID = cmp.Or(config.ID, c.config.Agent)
	config.Signer = cmp.Or(config.Signer, c.config.Signer)
	config.Logger = cmp.Or(config.Logger, c.config.Logger)
	return amf.NewReceiver(config)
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

// work fetches while its last acknowledgement is on its way. It handles nothing
// before that has arrived, so a message that kills the process takes no other back.
func (l *listener) work(ctx context.Context) error {
	// A handler may run on after ctx has ended.
	leasing, stopLeasing := context.WithCancel(context.WithoutCancel(ctx))
	defer stopLeasing()
	var acknowledging sync.WaitGroup
	defer acknowledging.Wait()
	for pauses := newPauses(); ctx.Err() == nil; {
		deliveries, err := l.fetchOnce(ctx, l.batch, pollWait)
		switch {
		case ctx.Err() != nil:
		case err == nil && len(deliveries) == 0:
			pauses.Reset()
		case err == nil:
			pauses.Reset()
			release := l.keepLeased(leasing, deliveries)
			acknowledging.Wait()
			done := l.handle(ctx, deliveries)
			acknowledging.Go(func() {
				defer release()
				l.acknowledge(ctx, done)
			})
		case isTemporary(err):
			l.config.Logger.Warn("the inbox cannot be read; trying again", "error", err)
			sleep(ctx, pauses.after(err))
		default:
			return err
		}
	}
	return nil
}

func (l *listener) handle(ctx context.Context, deliveries []Delivery) (done []Delivery) {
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
	return done
}

func (l *listener) acknowledge(ctx context.Context, done []Delivery) {
	ctx, cancel := outlive(ctx, lastAckTimeout)
	defer cancel()
	if err := l.Ack(ctx, done...); err != nil {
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
