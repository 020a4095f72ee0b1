package relay_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay"
	"github.com/amfkit/amfkit/amf/relay/client"
)

// listen runs bob's handler until stop is called or the test ends.
func (r *testRelay) listen(config amf.ReceiverConfig, handler func(context.Context, *amf.Message) (amf.Payload, error), options ...client.ListenOption) (stop func()) {
	bob := r.client("bob")
	receiver := must(bob.NewReceiver(config))
	amf.HandleRest(receiver, handler)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- bob.Listen(ctx, receiver, options...) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			r.t.Error(err)
		}
	})
	r.t.Cleanup(stop)
	return stop
}

func TestListenAcknowledgesOnlyWhatWasHandled(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{AckWait: 2 * time.Second, MaxDeliveries: 2})
	r.accept(note("ann", "bob", "good", nil), note("ann", "bob", "fails", nil), note("ann", "bob", "panics", nil), note("cy", "bob", "distrusted", nil))
	r.listen(amf.ReceiverConfig{Keys: keyringOf("ann")}, func(_ context.Context, m *amf.Message) (amf.Payload, error) {
		switch m.ID() {
		case "fails":
			return nil, errors.New("no luck")
		case "panics":
			panic("no luck")
		}
		return amf.NewEvent("handled", m.ID()), nil
	}, client.Batch(10))
	eventually(t, "the rest is set aside", func() bool { return r.metric("set_aside_total") >= 3 })
	aside := map[string]bool{}
	for message, err := range r.client("bob").Operator(operatorToken).List(t.Context()) {
		check(t, err)
		aside[message.ID] = true
	}
	expectEqual(t, map[string]bool{"fails": true, "panics": true, "distrusted": true}, aside)
	replies := r.take("ann", 1)
	expectEqual(t, 1, len(replies))
	expectEqual(t, "good", must(amf.Data[string](must(amf.Open(replies[0], keyOf("bob").Public())).Payload().(*amf.Event))))
	expectEqual(t, 0, len(r.take("cy", 0)))
}

func TestListenJudgesAMessageWhenItWasAccepted(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	sentAt := time.Now()
	r.accept(note("ann", "bob", "waits", nil, amf.WithSentAt(sentAt)))
	// By the present clock, it is soon both stale and signed with an expired key.
	maxAge, keys := time.Since(sentAt)+10*time.Millisecond, amf.Expiring(secretOf("ann"), time.Now())
	time.Sleep(50 * time.Millisecond)
	var handled atomic.Bool
	r.listen(amf.ReceiverConfig{Keys: keys, MaxAge: maxAge}, func(context.Context, *amf.Message) (amf.Payload, error) {
		handled.Store(true)
		return nil, nil
	})
	eventually(t, "it is handled", handled.Load)
}

func TestLongTaskKeepsItsLease(t *testing.T) {
	t.Parallel()
	const lease = 4 * time.Second
	r := startRelay(t, relay.Config{AckWait: lease})
	r.accept(note("ann", "bob", "long", nil))
	var started atomic.Bool
	stop := r.listen(amf.ReceiverConfig{Keys: r.config.Keyring}, func(ctx context.Context, _ *amf.Message) (amf.Payload, error) {
		started.Store(true)
		<-ctx.Done()
		return nil, nil
	}, client.Workers(2))
	eventually(t, "it is being handled", started.Load)
	time.Sleep(lease * 3 / 2)
	stop()
	expectEqual(t, 0, len(must(r.client("bob").Fetch(t.Context(), 1, lease*5/4))))
	expectEqual(t, 1, r.metric("delivered_total"))
}

func TestListenEndsIfItCannotLogIn(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	c := must(client.New(client.Config{URL: r.url, Agent: "bob", LoginKey: secretOf("bob")}))
	err := c.Listen(t.Context(), must(amf.NewReceiver(amf.ReceiverConfig{ID: "bob", Keys: r.config.Keyring})), client.Workers(3))
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Reason != "signature" {
		t.Errorf("got %v", err)
	}
}

func TestPostNamesEachRefusal(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	envelopes, ids := notes("ann", "bob", "", 1200)
	envelopes[3], envelopes[5], envelopes[7], envelopes[1100] = nil, indented(envelopes[5]), note("ann", "nobody", "x", nil), note("ann", "bob", "0", "other")
	failures, _ := errors.AsType[client.BatchError](r.client("ann").Post(t.Context(), envelopes...))
	reasons := map[int]string{}
	for index, err := range failures {
		refusal, _ := errors.AsType[*client.Error](err)
		reasons[index] = refusal.Reason
	}
	expectEqual(t, map[int]string{3: "malformed", 7: "unknown-recipient", 1100: "id-reused"}, reasons)
	r.expectInbox("bob", slices.Concat(ids[:3], ids[4:7], ids[8:1100], ids[1101:])...)
}
