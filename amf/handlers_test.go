package amf_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/internal/shop"
)

func task(t testing.TB, input amf.Raw, options ...amf.SignOption) amf.Delivery {
	t.Helper()
	return amf.Delivery{Wire: fromPlanner(t, amf.NewTaskRequest("t-1", "Do it", input), plannerKey, options...)}
}

func TestTheMostParticularHandlerIsChosen(t *testing.T) {
	r, chosen := coderReceiver(amf.ReceiverConfig{}), ""
	choose := func(name string) (*amf.Draft, error) { chosen = name; return nil, nil }
	amf.HandleRest(r, func(context.Context, *amf.Message) (amf.Payload, error) { return choose("rest") })
	amf.Handle(r, func(context.Context, *amf.Message, *amf.TaskRequest) (amf.Payload, error) { return choose("request") })
	amf.Handle(r, func(context.Context, *amf.Message, *amf.Event) (amf.Payload, error) { return choose("event") })
	amf.HandleTask(r, func(context.Context, *amf.Message, shop.Order) (*amf.Draft, error) { return choose("order") })
	amf.HandleTask(r, func(context.Context, *amf.Message, shop.Refund) (*amf.Draft, error) { return choose("refund") })
	amf.HandleTopic(r, "stock.*", func(_ context.Context, _ *amf.Message, count int) error {
		chosen = fmt.Sprint("stock ", count)
		return nil
	})
	amf.HandleTopic(r, "stock.**", func(context.Context, *amf.Message, amf.Raw) error { chosen = "any stock"; return nil })

	request := func(input amf.Raw) amf.Payload { return amf.NewTaskRequest("t-1", "Do it", input) }
	for _, c := range []struct {
		payload amf.Payload
		want    string
	}{
		{request(`{"item":"bolt","count":1}`), "order"},
		{request(`{"receipt":"r-1"}`), "refund"},
		{request(`{"item":"bolt","count":1,"receipt":"r-1"}`), "order"},
		{request(`{"item":"bolt","count":0}`), "request"},
		{request(`null`), "request"},
		{request(``), "request"},
		{amf.NewEvent("stock.bolt", 3), "stock 3"},
		{amf.NewEvent("stock.bolt", "many"), "any stock"},
		{amf.NewEvent("stock", nil), "any stock"},
		{amf.NewEvent("price.bolt", 3), "event"},
		{amf.NewError("E", "no"), "rest"},
	} {
		result := wantOutcome(t, r, amf.Delivery{Wire: fromPlanner(t, c.payload, plannerKey)}, amf.Handled, nil)
		if chosen != c.want || result.Reply != nil {
			t.Errorf("%s went to %q with the reply %q, want %q", must(c.payload.MarshalJSON()), chosen, result.Reply, c.want)
		}
	}
}

// withOrders adds a handler that ships anything but gold, and counts its calls.
func withOrders(r *amf.Receiver) (_ *amf.Receiver, calls *int) {
	calls = new(int)
	amf.HandleTask(r, func(_ context.Context, _ *amf.Message, order shop.Order) (string, error) {
		*calls++
		if order.Item == "gold" {
			return "", fmt.Errorf("in the vault: %w", amf.TaskFailure("sold out"))
		}
		return "shipped", nil
	})
	return r, calls
}

func TestATasksOutcomeIsItsReply(t *testing.T) {
	r, _ := withOrders(coderReceiver(amf.ReceiverConfig{}))
	for input, want := range map[amf.Raw]*amf.TaskResult{
		`{"item":"bolt","count":1}`: {TaskID: "t-1", Status: amf.Success, Output: `"shipped"`},
		`{"item":"gold","count":1}`: {TaskID: "t-1", Status: amf.Failure, Error: new("sold out")},
	} {
		reply := mustOpen(t, wantOutcome(t, r, task(t, input), amf.Handled, nil).Reply, team)
		if diff := cmp.Diff(want, reply.Payload()); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAnUnhandledMessageIsExplainedAndNotRemembered(t *testing.T) {
	r, _ := withOrders(coderReceiver(amf.ReceiverConfig{}))
	const input = `{"item":"bolt","count":-4711}`
	d := task(t, input)
	if err := wantOutcome(t, r, d, amf.Unhandled, nil).Err; !strings.Contains(err.Error(), "/count: -4711") {
		t.Errorf("the cause is missing from: %v", err)
	}
	if err := wantOutcome(t, r, task(t, input, amf.SealToRecipient(team)), amf.Unhandled, nil).Err; strings.Contains(err.Error(), "4711") {
		t.Errorf("sealed content shows in: %v", err)
	}
	amf.HandleRest(r, func(context.Context, *amf.Message) (amf.Payload, error) { return nil, nil })
	wantOutcome(t, r, d, amf.Handled, nil)
}

func TestASealedTaskGetsASealedReplyOrDoesNotRun(t *testing.T) {
	d := task(t, `{"item":"bolt","count":1}`, amf.SealToRecipient(team))
	bare := plannerKey.Public()
	for _, c := range []struct {
		config amf.ReceiverConfig
		sealed bool
	}{
		{amf.ReceiverConfig{}, true},
		{amf.ReceiverConfig{ReplyInClear: true}, true},
		{amf.ReceiverConfig{Keys: bare, SealKeyOf: func(string) *amf.SealKey { return plannerBox.Public() }}, true},
		{amf.ReceiverConfig{Keys: bare, ReplyInClear: true}, false},
	} {
		r, _ := withOrders(coderReceiver(c.config))
		if reply := mustOpen(t, wantOutcome(t, r, d, amf.Handled, nil).Reply, team, amf.UnsealWith(plannerBox)); reply.Sealed() != c.sealed {
			t.Errorf("with %+v, sealed is %t", c.config, reply.Sealed())
		}
	}
	r, calls := withOrders(coderReceiver(amf.ReceiverConfig{Keys: bare}))
	if wantOutcome(t, r, d, amf.Failed, nil); *calls != 0 {
		t.Error("the task ran, though its result could not be sent")
	}
}

// matchesByDefinition is the protocol's rule, with no thought for speed.
func matchesByDefinition(pattern, topic []string) bool {
	switch {
	case len(pattern) == 0:
		return len(topic) == 0
	case pattern[0] == "**":
		return matchesByDefinition(pattern[1:], topic) || len(topic) > 0 && matchesByDefinition(pattern, topic[1:])
	}
	return len(topic) > 0 && (pattern[0] == "*" || pattern[0] == topic[0]) && matchesByDefinition(pattern[1:], topic[1:])
}

func TestMatchTopicFollowsTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	segments := func() []string {
		picked := make([]string, 1+random.IntN(5))
		for i := range picked {
			picked[i] = []string{"a", "b", "", "*", "**", "a*"}[random.IntN(6)]
		}
		return picked
	}
	for range 50_000 {
		pattern, topic := segments(), segments()
		if want := matchesByDefinition(pattern, topic); amf.MatchTopic(strings.Join(pattern, "."), strings.Join(topic, ".")) != want {
			t.Fatalf("%q on %q: want %t", pattern, topic, want)
		}
	}
	// Backtracking would not end.
	if amf.MatchTopic(strings.Repeat("**.a.", 20)+"b", strings.Repeat("a.", 10_000)+"c") {
		t.Error("the last segment differs")
	}
}
