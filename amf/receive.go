package amf

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// Delivery is an envelope as a transport hands it to a [Receiver].
type Delivery struct {
	// Wire is the envelope.
	Wire []byte
	// AcceptedAt is when a queue that you trust, such as a relay, took the message
	// in. Its age and its key's expiry are judged at that time, so it may wait for
	// however long, and it is remembered for [ReceiverConfig.RedeliveryWindow].
	// It is zero for a message that comes straight from its sender.
	AcceptedAt time.Time
	// SendReply sends a handler's signed reply before the message counts as done;
	// if it fails, the outcome is [Failed]. Without it the reply is in the
	// [Result], and is kept for repeats, since the first answer may get lost.
	SendReply func(ctx context.Context, reply []byte) error
}

// Outcome is what became of a [Delivery].
type Outcome string

// A transport acknowledges a message just if [Outcome.Done] says so.
const (
	// Handled means that a handler succeeded.
	Handled Outcome = "handled"
	// Repeated means that a handler succeeded on an earlier delivery.
	Repeated Outcome = "repeated"
	// Later means that no handler ran, and the message should come again. The
	// cause is [ErrRunning], [ErrReplayStoreFull], or a look-up that failed.
	Later Outcome = "later"
	// Refused means that the same message would be refused again. The cause is an [*Error].
	Refused Outcome = "refused"
	// Failed means that the handler failed or panicked, or that its reply could not
	// be sent. Nothing is remembered, so another delivery runs the handler again.
	Failed Outcome = "failed"
	// Unhandled means that the message is good, but no handler takes it.
	Unhandled Outcome = "unhandled"
)

// Done tells whether the message has been handled, now or before.
func (o Outcome) Done() bool { return o == Handled || o == Repeated }

// Result is a [Receiver]'s answer to a [Delivery].
type Result struct {
	Outcome Outcome
	// Err says why the message is not done. With [Handled] it is nil, unless the
	// [ReplayStore] failed to record the success.
	Err error
	// Message is nil unless the signature was good.
	Message *Message
	// Reply is the handler's signed reply, if that is still to be sent.
	Reply []byte
}

// ErrRunning comes with [Later] while a handler works on an earlier delivery.
var ErrRunning = errors.New("amf: the message is being handled")

// Receive checks one envelope, and runs its handler on the calling goroutine.
func (r *Receiver) Receive(ctx context.Context, d Delivery) Result {
	arrival := d.AcceptedAt
	if arrival.IsZero() {
		arrival = time.Now()
	}
	m, err := r.admit(d.Wire, arrival)
	if err != nil {
		if _, refused := errors.AsType[*Error](err); refused {
			return Result{Outcome: Refused, Err: err, Message: m}
		}
		return Result{Outcome: Later, Err: err, Message: m}
	}
	result := r.handleOnce(ctx, d, m)
	result.Message = m
	return result
}

func (r *Receiver) handleOnce(ctx context.Context, d Delivery, m *Message) (result Result) {
	record := ReplayRecord{
		Receiver: r.config.ID,
		Sender:   m.sender,
		ID:       m.id,
		Content:  sha256.Sum256([]byte(m.payloadText())),
		Expires:  r.rememberUntil(d, m),
	}
	earlier, err := r.config.Replays.Begin(ctx, record)
	switch {
	case err != nil:
		return Result{Outcome: Later, Err: err}
	case earlier != nil:
		return repeat(record, earlier)
	}

	// Deferred, since a handler may also end its goroutine.
	defer func() {
		ctx := context.WithoutCancel(ctx)
		if result.Outcome == Handled {
			record.Done, record.Reply, record.Expires = true, result.Reply, r.rememberUntil(d, m)
			result.Err = r.config.Replays.Finish(ctx, record)
		} else if err := r.config.Replays.Clear(ctx, record); err != nil {
			result.Err = errors.Join(result.Err, err)
		}
	}()
	if now := time.Now(); d.AcceptedAt.IsZero() && now.After(record.Expires) {
		// A look-up was so slow that the record of an earlier delivery may be gone.
		return Result{Outcome: Refused, Err: refuse(ErrStale, untimely(m, r.config.MaxAge, "before", now))}
	}
	return r.handle(ctx, d, m)
}

// rememberUntil returns a time after which m will not pass admit again, or is
// no longer expected from its queue.
func (r *Receiver) rememberUntil(d Delivery, m *Message) time.Time {
	// The margin covers the time between admit and Begin, and a store with its own clock.
	const margin = time.Minute
	until := m.SentAt().Add(r.config.MaxAge).Add(margin)
	if redelivered := time.Now().Add(r.config.RedeliveryWindow); !d.AcceptedAt.IsZero() && redelivered.After(until) {
		return redelivered
	}
	return until
}

func repeat(record ReplayRecord, earlier *ReplayRecord) Result {
	switch {
	case earlier.Content != record.Content:
		return Result{Outcome: Refused, Err: refuse(ErrIDReused, fmt.Errorf("the sender has used the id %s for another payload", quote(record.ID)))}
	case !earlier.Done:
		return Result{Outcome: Later, Err: ErrRunning}
	}
	return Result{Outcome: Repeated, Reply: earlier.Reply}
}

func (r *Receiver) handle(ctx context.Context, d Delivery, m *Message) (result Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = Result{Outcome: Failed, Err: fmt.Errorf("amf: the handler panicked: %v\n%s", cause, debug.Stack())}
		}
	}()
	call, err := r.router.find(m)
	if err != nil {
		return Result{Outcome: Unhandled, Err: err}
	}
	payload, err := call(ctx)
	if errors.Is(err, ErrDeclined) {
		return Result{Outcome: Refused, Err: refuse(ErrDeclined, err)}
	}
	var reply []byte
	if err == nil {
		reply, err = r.reply(ctx, d, m, payload)
	}
	if err != nil {
		return Result{Outcome: Failed, Err: err}
	}
	return Result{Outcome: Handled, Reply: reply}
}

// reply signs payload, and returns the envelope unless it could send it.
func (r *Receiver) reply(ctx context.Context, d Delivery, m *Message, payload Payload) ([]byte, error) {
	if isNil(payload) {
		return nil, nil
	}
	options, err := r.replyOptions(m)
	if err != nil {
		return nil, err
	}
	wire, err := m.ReplyAs(r.config.ID, payload, r.config.Signer, options...)
	if err != nil {
		return nil, fmt.Errorf("signing the reply: %w", err)
	}
	if d.SendReply == nil {
		return wire, nil
	}
	if err := d.SendReply(ctx, wire); err != nil {
		return nil, fmt.Errorf("sending the reply: %w", err)
	}
	return nil, nil
}
