package amf_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/amfkit/amfkit/amf"
)

// coderReceiver fills in what config leaves out.
func coderReceiver(config amf.ReceiverConfig) *amf.Receiver {
	config.ID, config.Signer = "coder", coderKey
	if config.Keys == nil {
		config.Keys = team
	}
	config.UnsealKeys = []*amf.UnsealKey{coderBox}
	return must(amf.NewReceiver(config))
}

// countingReceiver handles every message, and counts how often.
func countingReceiver(config amf.ReceiverConfig) (*amf.Receiver, *atomic.Int32) {
	r, calls := coderReceiver(config), new(atomic.Int32)
	amf.HandleRest(r, func(context.Context, *amf.Message) (amf.Payload, error) {
		calls.Add(1)
		return nil, nil
	})
	return r, calls
}

func pulse(t testing.TB, options ...amf.SignOption) amf.Delivery {
	t.Helper()
	return amf.Delivery{Wire: fromPlanner(t, amf.NewHeartbeat(amf.Alive), plannerKey, options...)}
}

// wantOutcome receives d, and checks the outcome and, unless it is nil, the cause.
func wantOutcome(t testing.TB, r *amf.Receiver, d amf.Delivery, outcome amf.Outcome, cause error) amf.Result {
	t.Helper()
	result := r.Receive(t.Context(), d)
	if result.Outcome != outcome || outcome.Done() != (result.Err == nil) || cause != nil && !errors.Is(result.Err, cause) {
		t.Errorf("got %s (%v), want %s (%v)", result.Outcome, result.Err, outcome, cause)
	}
	return result
}

func TestWhatAReceiverAdmits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		alive, now := amf.NewHeartbeat(amf.Alive), time.Now()
		sentIn := func(d time.Duration) []byte { return pulse(t, amf.WithSentAt(now.Add(d))).Wire }
		for name, c := range map[string]struct {
			wire   []byte
			config amf.ReceiverConfig
			reason error
		}{
			"a broadcast":        {wire: must(amf.Sign("planner", amf.Broadcast(), alive, plannerKey))},
			"at the age limit":   {wire: sentIn(-5 * time.Minute)},
			"at the skew limit":  {wire: sentIn(5 * time.Minute)},
			"sealed":             {wire: pulse(t, amf.SealToRecipient(team)).Wire, config: amf.ReceiverConfig{RequireSealed: true}},
			"stale":              {wire: sentIn(-5*time.Minute - time.Millisecond), reason: amf.ErrStale},
			"stale by config":    {wire: sentIn(-2 * time.Second), config: amf.ReceiverConfig{MaxAge: time.Second}, reason: amf.ErrStale},
			"future":             {wire: sentIn(5*time.Minute + time.Millisecond), reason: amf.ErrFuture},
			"far future":         {wire: pulse(t, amf.WithSentAt(amf.Timestamp("9999-12-31T23:59:59Z"))).Wire, reason: amf.ErrFuture},
			"not JSON":           {wire: []byte("{"), reason: amf.ErrMalformed},
			"by another key":     {wire: fromPlanner(t, alive, coderKey), reason: amf.ErrSignature},
			"for another":        {wire: must(amf.Sign("planner", amf.To("tester"), alive, plannerKey)), reason: amf.ErrRecipient},
			"sealed for another": {wire: must(amf.Sign("coder", amf.To("planner"), alive, coderKey, amf.SealToRecipient(team))), reason: amf.ErrRecipient},
			"sealed wrongly":     {wire: pulse(t, amf.SealTo(plannerBox.Public())).Wire, reason: amf.ErrUnseal},
			"not sealed":         {wire: pulse(t).Wire, config: amf.ReceiverConfig{RequireSealed: true}, reason: amf.ErrNotSealed},
		} {
			r, calls := countingReceiver(c.config)
			result := r.Receive(t.Context(), amf.Delivery{Wire: c.wire})
			want, wantCalls := amf.Refused, int32(0)
			if c.reason == nil {
				want, wantCalls = amf.Handled, 1
			}
			if result.Outcome != want || !errors.Is(result.Err, c.reason) || calls.Load() != wantCalls {
				t.Errorf("%s: got %s (%v) after %d calls, want %s (%v)", name, result.Outcome, result.Err, calls.Load(), want, c.reason)
			}
		}
	})
}

func TestAReplayIsNeverHandledAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, calls := countingReceiver(amf.ReceiverConfig{})
		d := pulse(t, amf.WithSentAt(time.Now().Add(amf.DefaultMaxSkew))) // fresh for as long as can be
		wantOutcome(t, r, d, amf.Handled, nil)
		wantOutcome(t, r, amf.Delivery{Wire: replaced(t, d.Wire, `{"amf"`, `{ "unsigned":1, "amf"`)}, amf.Repeated, nil)
		time.Sleep(amf.DefaultMaxSkew + amf.DefaultMaxAge)
		wantOutcome(t, r, d, amf.Repeated, nil)
		time.Sleep(time.Millisecond)
		wantOutcome(t, r, d, amf.Refused, amf.ErrStale)
		if calls.Load() != 1 {
			t.Errorf("the handler ran %d times", calls.Load())
		}
	})
}

func TestOfSimultaneousRepeatsOneRuns(t *testing.T) {
	const copies = 16
	r, d := coderReceiver(amf.ReceiverConfig{}), pulse(t)
	start, release, results := make(chan struct{}), make(chan struct{}), make(chan amf.Result, copies)
	var calls atomic.Int32
	amf.HandleRest(r, func(context.Context, *amf.Message) (amf.Payload, error) {
		if calls.Add(1) == 1 {
			<-release
		}
		return nil, nil
	})
	for range copies {
		go func() { <-start; results <- r.Receive(t.Context(), d) }()
	}
	close(start)
	for range copies - 1 {
		if result := <-results; result.Outcome != amf.Later || !errors.Is(result.Err, amf.ErrRunning) {
			t.Errorf("while the handler runs: got %s (%v)", result.Outcome, result.Err)
		}
	}
	close(release)
	if result := <-results; result.Outcome != amf.Handled || calls.Load() != 1 {
		t.Errorf("got %s after %d calls", result.Outcome, calls.Load())
	}
	wantOutcome(t, r, d, amf.Repeated, nil)
}

func TestAnIDBelongsToOneSenderAndOnePayload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, _ := countingReceiver(amf.ReceiverConfig{})
		id := amf.WithID("m-1")
		wantOutcome(t, r, pulse(t, id), amf.Handled, nil)
		wantOutcome(t, r, amf.Delivery{Wire: must(amf.Sign("coder", amf.To("coder"), amf.NewHeartbeat(amf.Alive), coderKey, id))}, amf.Handled, nil)
		wantOutcome(t, r, amf.Delivery{Wire: fromPlanner(t, amf.NewHeartbeat(amf.Degraded), plannerKey, id)}, amf.Refused, amf.ErrIDReused)

		// A retry that was signed anew is a repeat, also once the first is stale.
		time.Sleep(4 * time.Minute)
		retry := pulse(t, id, amf.SealToRecipient(team))
		wantOutcome(t, r, retry, amf.Repeated, nil)
		time.Sleep(4 * time.Minute)
		wantOutcome(t, r, retry, amf.Repeated, nil)
	})
}

func TestAHandlerThatDoesNotSucceedRunsAgain(t *testing.T) {
	for name, c := range map[string]struct {
		fail func() (amf.Payload, error)
		want amf.Outcome
	}{
		"error":     {func() (amf.Payload, error) { return nil, errors.New("busy") }, amf.Failed},
		"panic":     {func() (amf.Payload, error) { panic("busy") }, amf.Failed},
		"bad reply": {func() (amf.Payload, error) { return amf.NewHeartbeat("asleep"), nil }, amf.Failed},
		"declined":  {func() (amf.Payload, error) { return nil, fmt.Errorf("not yours: %w", amf.ErrDeclined) }, amf.Refused},
		"Goexit":    {func() (amf.Payload, error) { runtime.Goexit(); return nil, nil }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r, d, first := coderReceiver(amf.ReceiverConfig{}), pulse(t), true
			amf.HandleRest(r, func(context.Context, *amf.Message) (amf.Payload, error) {
				if first {
					first = false
					return c.fail()
				}
				return nil, nil
			})
			ended := make(chan struct{})
			go func() { defer close(ended); wantOutcome(t, r, d, c.want, nil) }()
			<-ended
			wantOutcome(t, r, d, amf.Handled, nil)
		})
	}
}

func TestWaitingMailIsJudgedAtItsAcceptance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, calls := countingReceiver(amf.ReceiverConfig{Keys: amf.Expiring(plannerKey.Public(), time.Now().Add(time.Hour))})
		d := pulse(t)
		accepted := time.Now()
		time.Sleep(30 * 24 * time.Hour)
		wantOutcome(t, r, d, amf.Refused, amf.ErrKeyExpired)
		d.AcceptedAt = accepted.Add(10 * time.Minute)
		wantOutcome(t, r, d, amf.Refused, amf.ErrStale)
		d.AcceptedAt = accepted
		wantOutcome(t, r, d, amf.Handled, nil)
		for range 3 { // each redelivery renews the window
			time.Sleep(amf.DefaultRedeliveryWindow)
			wantOutcome(t, r, d, amf.Repeated, nil)
		}
		if calls.Load() != 1 {
			t.Errorf("the handler ran %d times", calls.Load())
		}
	})
}

func TestALongTaskIsRememberedFromItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, d := coderReceiver(amf.ReceiverConfig{}), pulse(t)
		d.AcceptedAt = time.Now()
		amf.HandleRest(r, func(context.Context, *amf.Message) (amf.Payload, error) {
			time.Sleep(10 * time.Hour)
			return nil, nil
		})
		go wantOutcome(t, r, d, amf.Handled, nil)
		time.Sleep(5 * time.Hour)
		wantOutcome(t, r, d, amf.Later, amf.ErrRunning)
		time.Sleep(5*time.Hour + amf.DefaultRedeliveryWindow)
		wantOutcome(t, r, d, amf.Repeated, nil)
	})
}

func TestAReplyIsNeverLost(t *testing.T) {
	r := coderReceiver(amf.ReceiverConfig{})
	amf.HandleRest(r, func(context.Context, *amf.Message) (amf.Payload, error) { return amf.NewEvent("pong", nil), nil })

	d := pulse(t)
	first, again := wantOutcome(t, r, d, amf.Handled, nil), wantOutcome(t, r, d, amf.Repeated, nil)
	if mustOpen(t, first.Reply, team).Recipient() != "planner" || string(again.Reply) != string(first.Reply) {
		t.Errorf("the replies are %s and %s", first.Reply, again.Reply)
	}

	d, down, sent := pulse(t), errors.New("the relay is down"), 0
	d.SendReply = func(context.Context, []byte) error { return down }
	wantOutcome(t, r, d, amf.Failed, down)
	d.SendReply = func(context.Context, []byte) error { sent++; return nil }
	first, again = wantOutcome(t, r, d, amf.Handled, nil), wantOutcome(t, r, d, amf.Repeated, nil)
	if sent != 1 || first.Reply != nil || again.Reply != nil {
		t.Errorf("sent %d replies, and returned %q and %q", sent, first.Reply, again.Reply)
	}
}

// remoteReplays fails as a store across a network does.
type remoteReplays struct {
	amf.MemoryReplayStore
	beginErr error
}

func (s *remoteReplays) Begin(ctx context.Context, record amf.ReplayRecord) (*amf.ReplayRecord, error) {
	if s.beginErr != nil {
		return nil, s.beginErr
	}
	return s.MemoryReplayStore.Begin(ctx, record)
}

func (s *remoteReplays) Clear(ctx context.Context, record amf.ReplayRecord) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.MemoryReplayStore.Clear(ctx, record)
}

func TestAFailedLookUpPutsAMessageOff(t *testing.T) {
	down := errors.New("the database is down")
	for _, config := range []amf.ReceiverConfig{
		{Keys: amf.KeysFunc(func(string) ([]amf.Key, error) { return nil, down })},
		{Replays: &remoteReplays{beginErr: down}},
	} {
		r, _ := countingReceiver(config)
		wantOutcome(t, r, pulse(t), amf.Later, down)
	}
}

func TestACancelledHandlerIsCleared(t *testing.T) {
	r, d := coderReceiver(amf.ReceiverConfig{Replays: new(remoteReplays)}), pulse(t)
	amf.HandleRest(r, func(ctx context.Context, _ *amf.Message) (amf.Payload, error) { return nil, ctx.Err() })
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result := r.Receive(ctx, d); result.Outcome != amf.Failed {
		t.Errorf("got %s", result.Outcome)
	}
	wantOutcome(t, r, d, amf.Handled, nil)
}

func TestAFaultyReceiverConfigIsRefused(t *testing.T) {
	for mention, config := range map[string]amf.ReceiverConfig{
		"ID":         {Keys: team},
		"Keys":       {ID: "coder"},
		"UnsealKeys": {ID: "coder", Keys: team, RequireSealed: true},
		"negative":   {ID: "coder", Keys: team, MaxAge: -1},
	} {
		if _, err := amf.NewReceiver(config); err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("got %v, want a mention of %s", err, mention)
		}
	}
}

func TestAReplayCannotOutwaitItsRecordInASlowLookUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var delay time.Duration
		r, calls := countingReceiver(amf.ReceiverConfig{Keys: amf.KeysFunc(func(sender string) ([]amf.Key, error) {
			time.Sleep(delay)
			return team.KeysOf(sender)
		})})
		d := pulse(t)
		wantOutcome(t, r, d, amf.Handled, nil)
		time.Sleep(amf.DefaultMaxAge - time.Second)
		delay = 2 * time.Minute
		if wantOutcome(t, r, d, amf.Refused, amf.ErrStale); calls.Load() != 1 {
			t.Errorf("the handler ran %d times", calls.Load())
		}
	})
}

func TestANilPointerIsNoReply(t *testing.T) {
	r := coderReceiver(amf.ReceiverConfig{})
	amf.HandleRest(r, func(context.Context, *amf.Message) (amf.Payload, error) { return (*amf.TaskResult)(nil), nil })
	if result := wantOutcome(t, r, pulse(t), amf.Handled, nil); result.Reply != nil {
		t.Errorf("the reply is %s", result.Reply)
	}
}
