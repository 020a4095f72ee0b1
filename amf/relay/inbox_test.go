package relay_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/amfkit/amfkit/amf/relay"
	"github.com/amfkit/amfkit/amf/relay/client"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

func (r *testRelay) postReceipts(path, token string, receipts ...string) response {
	r.t.Helper()
	return r.request(http.MethodPost, path, token, bytes.NewReader(must(json.Marshal(protocol.Receipts{Receipts: receipts}))))
}

func (r *testRelay) awaitPolls(count float64) {
	r.t.Helper()
	eventually(r.t, "the polls are waiting", func() bool { return r.metric("waiting_polls") == count })
}

// fetchOne does not acknowledge.
func fetchOne(t *testing.T, c *client.Client) client.Delivery {
	t.Helper()
	deliveries, err := c.Fetch(t.Context(), 1, patience)
	check(t, err)
	expectEqual(t, 1, len(deliveries))
	return deliveries[0]
}

func TestPollEndsWithItsFirstMessage(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	token := r.token("bob")
	expectEqual(t, `{"leaseSeconds":30,"messages":[]}`+"\n", string(r.inbox(token, "?wait=0.1").body))
	for _, query := range []string{"?max=0", "?max=many", "?wait=-1", "?wait=NaN", "?max=1;wait=1", "?max=%zz"} {
		r.expect(r.inbox(token, query), 400, "query")
	}

	answers := make(chan response, 1)
	go func() { answers <- r.inbox(token, "?max=99999&wait=99999") }()
	r.awaitPolls(1)
	before := time.Now().Truncate(time.Millisecond)
	r.accept(note("ann", "bob", "1", nil))
	after := time.Now()
	eventually(t, "the poll ends", func() bool { return len(answers) == 1 })
	messages := decode[protocol.Inbox](<-answers).Messages
	expectEqual(t, 1, len(messages))
	if at := messages[0].AcceptedAt; at.Before(before) || at.After(after) {
		t.Errorf("acceptedAt is %v, but it was posted from %v to %v", at, before, after)
	}
}

func TestAnswerHoldsFewLargeEnvelopes(t *testing.T) {
	t.Parallel()
	expectBoundedAnswers(t, startRelay(t, relay.Config{}))
}

func expectBoundedAnswers(t *testing.T, r *testRelay) {
	ids := []string{"a", "b", "c", "d", "e", "f"}
	for _, id := range ids {
		r.accept(noteOfSize("ann", "cy", id, 1<<20))
	}
	first := must(r.client("cy").Fetch(t.Context(), 100, patience))
	if len(first) == 0 || len(first) > 4 { // a replica that lags may give fewer
		t.Fatalf("the answer holds %d envelopes", len(first))
	}
	check(t, r.client("cy").Ack(t.Context(), first...))
	r.expectInbox("cy", ids[len(first):]...)
}

func TestAbandonedPollTakesNothing(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{AckWait: time.Hour})
	ctx, abandon := context.WithCancel(t.Context())
	var polling sync.WaitGroup
	polling.Go(func() {
		if _, err := r.client("bob").Fetch(ctx, 1, patience); !errors.Is(err, context.Canceled) {
			t.Errorf("the poll ended with %v", err)
		}
	})
	r.awaitPolls(1)
	abandon()
	polling.Wait()
	r.awaitPolls(0)
	r.accept(note("ann", "bob", "1", nil), note("ann", "bob", "2", nil))
	r.expectInbox("bob", "1", "2")
}

func TestShutdownEndsPolls(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	token := r.token("bob")
	r.inbox(token, "")
	answers := make(chan response, 1)
	go func() { answers <- r.inbox(token, "?wait=60") }()
	r.awaitPolls(1)
	r.stop()
	r.expect(<-answers, http.StatusOK, "")
}

func TestReceiptsWorkOnlyForTheirAgent(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{AckWait: 3 * time.Second})
	bob, cy := r.token("bob"), r.token("cy")
	r.accept(note("ann", everyone, "1", nil))
	receipt := decode[protocol.Inbox](r.inbox(bob, "?wait=30")).Messages[0].Receipt
	for _, path := range []string{protocol.AcksPath, protocol.LeasesPath} {
		r.expect(r.postReceipts(path, cy, receipt), 403, "receipt")
		r.expect(r.postReceipts(path, "", receipt), 401, "token")
		r.expect(r.postReceipts(path, bob, receipt, ""), 403, "receipt")
		r.expect(r.postReceipts(path, bob), 400, "malformed")
	}
	for i := range receipt {
		altered := []byte(receipt)
		altered[i] ^= 1
		r.expect(r.postReceipts(protocol.AcksPath, bob, string(altered)), 403, "receipt")
	}
	r.expectInbox("bob", "1")
	r.expectInbox("cy", "1")
	r.expect(r.postReceipts(protocol.AcksPath, bob, receipt), http.StatusNoContent, "")
}

func TestStaleReceiptsTouchNoOtherMessage(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{AckWait: time.Hour})
	bob := r.token("bob")
	r.accept(note("ann", "bob", "1", nil))
	receipt := decode[protocol.Inbox](r.inbox(bob, "?wait=30")).Messages[0].Receipt
	r.expect(r.postReceipts(protocol.AcksPath, bob, receipt, receipt), http.StatusNoContent, "")
	check(t, r.SweepAhead(t.Context(), settled))
	r = r.restart()
	r.accept(note("ann", "bob", "2", nil))
	for _, path := range []string{protocol.LeasesPath, protocol.AcksPath} {
		r.expect(r.postReceipts(path, bob, receipt), http.StatusNoContent, "")
	}
	check(t, r.SweepAhead(t.Context(), settled))
	r.expectInbox("bob", "2")
}

func TestWorkersShareAnInbox(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{AckWait: time.Hour})
	envelopes, want := notes("ann", "bob", "", 90)
	r.accept(envelopes...)
	got := make([]string, len(want))
	var workers sync.WaitGroup
	for part := range slices.Chunk(got, 30) {
		workers.Go(func() {
			c := r.client("bob")
			for i := range part {
				part[i] = idOf(fetchOne(t, c).Wire)
			}
		})
	}
	workers.Wait()
	expectEqual(t, slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
}

func TestFailingMessageIsSetAsideAndRequeued(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{AckWait: 200 * time.Millisecond, MaxDeliveries: 2})
	bob, ctx := r.client("bob"), t.Context()
	operator := bob.Operator(operatorToken)
	list := func() (all []client.SetAside) {
		for message, err := range operator.List(ctx) {
			check(t, err)
			all = append(all, message)
		}
		return all
	}
	failUntilSetAside := func(count int) {
		eventually(t, "it is set aside", func() bool {
			must(bob.Fetch(ctx, 1, 0))
			return len(list()) == count
		})
	}
	poison := noteOfSize("ann", everyone, "poison", 1<<20)
	r.accept(poison)
	acceptedAt := fetchOne(t, bob).AcceptedAt
	failUntilSetAside(1)
	expectEqual(t, 2, r.metric("delivered_total"))
	r.accept(note("cy", "bob", "rubbish", nil))
	failUntilSetAside(2)
	expectEqual(t, 2, r.metric("set_aside_total"))

	// It outlasts the retention, and so do its chunks.
	check(t, r.SweepAhead(ctx, 2*relay.DefaultRetention))
	r.config.AckWait = time.Hour
	r = r.restart()
	bob = r.client("bob")
	operator = bob.Operator(operatorToken)
	aside := list()
	expectEqual(t, client.SetAside{Number: 1, Agent: "bob", Sender: "ann", ID: "poison", Size: 1 << 20, AcceptedAt: acceptedAt, SetAsideAt: aside[0].SetAsideAt}, aside[0])
	expectEqual(t, 2, r.metric("set_aside_messages"))
	r.expect(r.request(http.MethodGet, protocol.SetAsidePath, r.token("bob"), nil), 401, "token")
	r.expect(r.request(http.MethodDelete, protocol.SetAsidePath+"/1", "", nil), 401, "token")

	check(t, operator.Requeue(ctx, aside[0].Number))
	check(t, operator.Drop(ctx, aside[1].Number))
	expectEqual(t, nil, list())
	r.expect(r.request(http.MethodPost, protocol.SetAsidePath+"/1/requeue", operatorToken, nil), 404, "set-aside")
	if again := fetchOne(t, bob); !bytes.Equal(again.Wire, poison) || !again.AcceptedAt.Equal(acceptedAt) {
		t.Errorf("got %.100s, accepted at %v", again.Wire, again.AcceptedAt)
	}
	r.expectInbox("bob")
	r.expectInbox("cy")
}
