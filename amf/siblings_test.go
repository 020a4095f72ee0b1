package amf_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/amf"
)

// Each has members out of order, unknown ones, and values that are easily respelt.
const (
	mandateText = `{"id":"m-1","z":1,"version":"0.1","grantor":"<owner> & é","grantee":"planner \ud83d",` +
		`"scope":{"maxPaymentUsdc":1e-7,"y":[],"description":"","actions":["write","read"],"resources":[]},` +
		`"issuedAt":"2026-04-14T12:00:00.100+02:00","expiresAt":"2026-05-14T10:00:00.120Z","a":null,"signature":"ab"}`
	signalText = `{"topic":"build.done","id":"e-1","z":{"b":1,"a":2},"publisher":"ci","publishedAt":"2026-04-14T10:00:00.000Z",` +
		`"idempotencyKey":"k","payload":{"z":1e+21,"a":null},"signature":"cd"}`
	decisionText = `{"taskId":"t-1","id":"d-1","z":true,"agent":"coder","selectedRuntimeId":"edge","estimatedLatencyMs":0.30000000000000004,` +
		`"reason":"a < b","decidedAt":"2026-04-14T10:00:00.10Z"}`
)

func decoded[T any](text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

func wantUnchanged(t *testing.T, m *amf.Message, place, text string, unwrapped json.Marshaler) {
	t.Helper()
	if !strings.Contains(string(m.Plaintext()), place+text) {
		t.Errorf("%s%s is not in %s", place, text, m.Plaintext())
	}
	if got := string(must(unwrapped.MarshalJSON())); got != text {
		t.Errorf("unwrapped %s\nwant      %s", got, text)
	}
}

func TestSiblingsAreCarriedUnchanged(t *testing.T) {
	for _, options := range [][]amf.SignOption{nil, {amf.SealToRecipient(team)}} {
		carry := func(payload amf.Payload) *amf.Message {
			wire := fromPlanner(t, payload, plannerKey, append(options, amf.WrapDecision(decoded[amf.LAXDecision](decisionText)))...)
			m := mustOpen(t, wire, team, amf.UnsealWith(coderBox))
			wantUnchanged(t, m, `"metadata":{"lax":`, decisionText, must(amf.UnwrapDecision(m)))
			return m
		}
		for _, input := range []any{nil, map[string]int{"count": 2}} {
			m := carry(amf.WrapMandate("t-1", "Pay", decoded[amf.Mandate](mandateText), input))
			request := m.Payload().(*amf.TaskRequest)
			wantUnchanged(t, m, `"input":{"mandate":`, mandateText, must(amf.UnwrapMandate(request)))
			if strings.HasSuffix(string(request.Input), `,"count":2}`) != (input != nil) {
				t.Errorf("with %v the input is %s", input, request.Input)
			}
		}
		m := carry(amf.WrapSignal(decoded[amf.SignalEvent](signalText)))
		wantUnchanged(t, m, `"topic":"build.done","data":`, signalText, must(amf.UnwrapSignal(m.Payload().(*amf.Event))))
	}
}

func TestWhatCannotBeWrapped(t *testing.T) {
	mandate := decoded[amf.Mandate](mandateText)
	undated := mandate
	undated.ExpiresAt = new(amf.Timestamp("soon"))
	for _, c := range []struct {
		payload amf.Payload
		mention string
	}{
		{amf.WrapMandate("t", "d", undated, nil), "/payload/input/mandate/expiresAt"},
		{amf.WrapMandate("t", "d", mandate, []int{1}), "must be an object"},
		{amf.WrapMandate("t", "d", mandate, map[string]int{"mandate": 1}), `no member "mandate"`},
		{amf.WrapSignal(amf.SignalEvent{Topic: "amf.sealed", Payload: amf.Null}), "reserved"},
	} {
		_, err := amf.Sign("planner", amf.To("coder"), c.payload, secret)
		wantRefusal(t, err, amf.ErrSchema, c.mention)
	}
}

func TestAnAbsentSiblingIsToldFromAFaultyOne(t *testing.T) {
	for input, absent := range map[amf.Raw]bool{
		``: true, `null`: true, `["mandate",1]`: true, `{"Mandate":` + mandateText + `}`: true,
		`{"mandate":null}`: false, `{"mandate":{"id":"m-1"}}`: false,
	} {
		if _, err := amf.UnwrapMandate(&amf.TaskRequest{Input: input}); err == nil || errors.Is(err, amf.ErrAbsent) != absent {
			t.Errorf("%s: got %v", input, err)
		}
	}
	if _, err := amf.UnwrapDecision(mustOpen(t, pulse(t).Wire, team)); !errors.Is(err, amf.ErrAbsent) {
		t.Errorf("got %v", err)
	}
}

func TestASignalEventUnderAnotherTopicIsRefused(t *testing.T) {
	moved := &amf.Event{Topic: "deploy.approved", Data: signalText}
	if _, err := amf.UnwrapSignal(moved); err == nil || !strings.Contains(err.Error(), `carried under "deploy.approved"`) {
		t.Errorf("got %v", err)
	}
	r := coderReceiver(amf.ReceiverConfig{})
	amf.HandleTopic(r, "**", func(context.Context, *amf.Message, amf.SignalEvent) error { return nil })
	amf.HandleTopic(r, "**", func(context.Context, *amf.Message, *amf.SignalEvent) error { return nil })
	wantOutcome(t, r, amf.Delivery{Wire: fromPlanner(t, moved, plannerKey)}, amf.Unhandled, nil)
	moved.Topic = "build.done"
	wantOutcome(t, r, amf.Delivery{Wire: fromPlanner(t, moved, plannerKey)}, amf.Handled, nil)
}
