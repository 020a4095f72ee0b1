package amf_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/amf"
)

func signedPayload(t *testing.T, payload amf.Payload, options ...amf.SignOption) string {
	t.Helper()
	return string(must(amf.PayloadAs[amf.Raw](mustOpen(t, fromPlanner(t, payload, secret, options...), secret))))
}

func TestSignFillsInIDAndTime(t *testing.T) {
	before := time.Now().Truncate(time.Millisecond)
	draft := amf.NewHeartbeat(amf.Alive)
	first := mustOpen(t, fromPlanner(t, draft, secret), secret)
	second := mustOpen(t, fromPlanner(t, draft, secret), secret)
	uuid := regexp.MustCompile(`^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$`)
	if !uuid.MatchString(first.ID()) || first.ID() == second.ID() {
		t.Errorf("the ids are %q and %q", first.ID(), second.ID())
	}
	if sentAt := first.SentAt(); sentAt.Before(before) || sentAt.After(time.Now()) {
		t.Errorf("sentAt is %s", first.SentAt())
	}
}

func TestTimesAreWrittenAsJavaScriptDoes(t *testing.T) {
	noon := time.Date(2026, 4, 14, 12, 0, 0, 100_999_999, time.FixedZone("", 2*3600))
	m := mustOpen(t, fromPlanner(t, amf.NewTaskRequest("t", "", nil, amf.WithDeadline(noon)), secret, amf.WithSentAt(noon)), secret)
	if want := amf.Timestamp("2026-04-14T10:00:00.100Z"); m.SentAtText() != want || *m.Payload().(*amf.TaskRequest).Deadline != want {
		t.Errorf("got %s, want both times to be %s", m.Wire(), want)
	}
}

func TestContentIsAnyGoValue(t *testing.T) {
	for _, c := range []struct {
		data any
		want string
	}{
		{nil, ``},
		{amf.Raw(""), ``},
		{amf.Null, `,"data":null`},
		{(*int)(nil), `,"data":null`},
		{"", `,"data":""`},
		{"<cut \xed\xa0\xbd>", `,"data":"<cut \ud83d>"`},
		{map[string]int{"b": 1, "10": 2, "9": 3}, `,"data":{"9":3,"10":2,"b":1}`},
		{json.RawMessage(" [1.0, \"\\/\"] "), `,"data":[1,"/"]`},
		{[]any{int64(1 << 53), uint64(1e19), 1e21, 1e-7, math.Copysign(0, -1)}, `,"data":[9007199254740992,10000000000000000000,1e+21,1e-7,0]`},
	} {
		if got, want := signedPayload(t, amf.NewEvent("t", c.data)), `{"type":"event","topic":"t"`+c.want+`}`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSignRefusesWhatWouldNotArrive(t *testing.T) {
	event := func(data any) amf.Payload { return amf.NewEvent("t", data) }
	for name, c := range map[string]struct {
		payload amf.Payload
		reason  amf.Reason
		mention string
	}{
		"unsafe integer":   {event(map[string]any{"ids": []int64{1, 1<<53 + 1}}), amf.ErrMalformed, "/payload/data/ids/1: the integer 9007199254740993"},
		"respelt integer":  {event(uint64(1 << 63)), amf.ErrMalformed, "9223372036854776000"},
		"huge integer":     {event(new(big.Int).Lsh(big.NewInt(1), 2000)), amf.ErrMalformed, "/payload/data"},
		"overflow":         {event(amf.Raw("[1e999]")), amf.ErrMalformed, "malformed: /payload/data/0: 1e999"},
		"NaN":              {event(struct{ X float64 }{math.NaN()}), amf.ErrMalformed, "/payload/data/X"},
		"infinite load":    {amf.NewHeartbeat(amf.Alive, amf.WithLoad(math.Inf(1))), amf.ErrMalformed, "/payload/load"},
		"deep bad UTF-8":   {event([]any{[]string{"\xff"}}), amf.ErrMalformed, "/payload/data/0/0"},
		"bad UTF-8":        {amf.NewError("\xff", ""), amf.ErrMalformed, "/payload/code"},
		"in a struct":      {&amf.ErrorPayload{Code: "\xff"}, amf.ErrMalformed, "/payload/code"},
		"raw injection":    {event(amf.Raw(`1,"topic2":2`)), amf.ErrMalformed, "/payload/data"},
		"repeated name":    {event(amf.Raw(`{"a":1,"a":2}`)), amf.ErrMalformed, "repeated"},
		"load above 1":     {amf.NewHeartbeat(amf.Alive, amf.WithLoad(1.5)), amf.ErrSchema, "/payload/load"},
		"unknown status":   {amf.NewTaskResult("t", "done", nil), amf.ErrSchema, "/payload/status"},
		"deadline no zone": {amf.NewTaskRequest("t", "", nil, amf.WithDeadline(amf.Timestamp("2026-04-14T10:00:00"))), amf.ErrSchema, "no zone"},
		"reserved topic":   {amf.NewEvent("amf.sealed", nil), amf.ErrSchema, "reserved"},
		"nil payload":      {nil, amf.ErrSchema, "/payload"},
		"nil draft":        {(*amf.Draft)(nil), amf.ErrSchema, "/payload"},
		"nil struct":       {(*amf.Event)(nil), amf.ErrSchema, "/payload"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := amf.Sign("planner", amf.To("coder"), c.payload, secret)
			wantRefusal(t, err, c.reason, c.mention)
		})
	}
}

func TestSignRefusesEmptyNames(t *testing.T) {
	payload := amf.NewHeartbeat(amf.Alive)
	for _, to := range []amf.Recipient{amf.To(""), {}} {
		_, err := amf.Sign("planner", to, payload, secret)
		wantRefusal(t, err, amf.ErrSchema, "/recipient")
	}
	_, err := amf.Sign("", amf.Broadcast(), payload, secret)
	wantRefusal(t, err, amf.ErrSchema, "/sender")
	_, err = amf.Sign("planner", amf.Broadcast(), payload, secret, amf.WithID(""))
	wantRefusal(t, err, amf.ErrSchema, "/id")
}

func TestExtensionsSignReservedTopicsDirectly(t *testing.T) {
	if got, want := signedPayload(t, &amf.Event{Topic: "amf.relay.login"}), `{"type":"event","topic":"amf.relay.login"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMetadata(t *testing.T) {
	payload := amf.Raw(`{"metadata":{"kept":1,"trace":"old"},"type":"event","topic":"t"}`)
	options := []amf.SignOption{amf.WithMetadata("trace", "lost"), amf.WithMetadata("trace", "new"), amf.WithMetadata("7", []int{1})}
	if got, want := signedPayload(t, payload, options...), `{"type":"event","topic":"t","metadata":{"7":[1],"kept":1,"trace":"new"}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, draft := range []amf.Payload{
		amf.NewTaskRequest("t", "", 1), amf.NewTaskResult("t", amf.Success, 1), amf.NewEvent("t", 1), amf.NewHeartbeat(amf.Alive), amf.NewError("c", "m"),
	} {
		m := mustOpen(t, fromPlanner(t, draft, secret, options...), secret)
		if got, err := amf.MetadataValue[string](m, "trace"); got != "new" {
			t.Errorf("%s: got %q, %v", m.Wire(), got, err)
		}
		if _, err := amf.MetadataValue[string](m, "other"); !errors.Is(err, amf.ErrAbsent) {
			t.Errorf("got %v, want ErrAbsent", err)
		}
	}
	_, err := amf.Sign("planner", amf.Broadcast(), payload, secret, amf.WithMetadata("a/b", math.NaN()))
	wantRefusal(t, err, amf.ErrMalformed, "/payload/metadata/a~1b")
}

func TestLimitsHoldAlikeForSignAndOpen(t *testing.T) {
	nested := func(depth int) amf.Payload { // the envelope and its payload are two levels
		return amf.NewEvent("t", amf.Raw(strings.Repeat("[", depth-2)+strings.Repeat("]", depth-2)))
	}
	roomy := amf.Limits{MaxSize: 17 << 20, MaxDepth: 2000}
	mustOpen(t, fromPlanner(t, nested(1000), secret), secret)
	for mention, payload := range map[string]amf.Payload{
		"nesting":    nested(1001),
		"size limit": amf.NewEvent("t", strings.Repeat("x", amf.DefaultMaxSize)),
	} {
		_, err := amf.Sign("planner", amf.Broadcast(), payload, secret)
		wantRefusal(t, err, amf.ErrMalformed, mention)
		wire := fromPlanner(t, payload, secret, roomy)
		_, err = amf.Open(wire, secret)
		wantRefusal(t, err, amf.ErrMalformed, mention)
		mustOpen(t, wire, secret, roomy)
	}

	size := len(fromPlanner(t, nested(3), plannerKey))
	mustOpen(t, fromPlanner(t, nested(3), plannerKey, amf.Limits{MaxSize: size}), team, amf.Limits{MaxSize: size})
	if _, err := amf.Sign("planner", amf.To("coder"), nested(3), plannerKey, amf.Limits{MaxSize: size - 1}); !errors.Is(err, amf.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}

func TestSignEnvelope(t *testing.T) {
	const unsigned = `{
  "payload": {"type": "heartbeat", "status": "alive", "load": 0.50},
  "hop": 1, "sender": "planner", "recipient": null, "signature": null
}`
	wire, err := amf.SignEnvelope([]byte(unsigned), secret)
	if err != nil {
		t.Fatal(err)
	}
	m := mustOpen(t, wire, secret)
	if diff := cmp.Diff(map[string]amf.Raw{"hop": "1"}, m.UnsignedMembers()); diff != "" {
		t.Errorf("unsigned members (-want +got):\n%s", diff)
	}
	if again := must(amf.SignEnvelope(wire, secret, amf.WithID("other"))); string(again) != string(wire) {
		t.Errorf("signing %s again gave %s", wire, again)
	}

	_, err = amf.SignEnvelope(replaced(t, []byte(unsigned), `"recipient": null,`, ""), secret)
	wantRefusal(t, err, amf.ErrSchema, `"recipient" is missing`)
	_, err = amf.SignEnvelope(replaced(t, []byte(unsigned), `"hop"`, `"amf"`), secret)
	wantRefusal(t, err, amf.ErrSchema, "/amf")
	_, err = amf.SignEnvelope([]byte("[]"), secret)
	wantRefusal(t, err, amf.ErrSchema, "an object")
	_, err = amf.SignEnvelope(replaced(t, []byte(unsigned), "0.50", "1e999"), secret)
	wantRefusal(t, err, amf.ErrMalformed, "line 2, column 63")
	_, err = amf.SignEnvelope(replaced(t, []byte(unsigned), "0.50", "1.50"), secret)
	if invalid, ok := errors.AsType[*amf.ValidationError](err); !ok || invalid.Violations[0].Offset != strings.Index(unsigned, "0.50") {
		t.Errorf("the violation does not point into the caller's text: %#v", invalid)
	}
}

// urgentRequest stands for a type generated from a schema that refines a payload.
type urgentRequest struct{ amf.TaskRequest }

func (r urgentRequest) Validate() error {
	if r.Deadline == nil {
		return &amf.ValidationError{Violations: []amf.Violation{{Pointer: "/deadline", Message: "it is missing"}}}
	}
	return nil
}

func TestARefinedPayloadIsSignedAndReadInOneCall(t *testing.T) {
	want := urgentRequest{amf.TaskRequest{TaskID: "t", Deadline: new(amf.Timestamp("2026-04-14T10:00:00Z"))}}
	got, err := amf.PayloadAs[urgentRequest](mustOpen(t, fromPlanner(t, want, secret), secret))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	_, err = amf.PayloadAs[urgentRequest](mustOpen(t, fromPlanner(t, amf.NewHeartbeat(amf.Alive), secret), secret))
	if !errors.As(err, new(*amf.ValidationError)) {
		t.Errorf("reading a heartbeat as a request: %v", err)
	}
	_, err = amf.Sign("planner", amf.Broadcast(), urgentRequest{}, secret)
	wantRefusal(t, err, amf.ErrSchema, "/payload/deadline: it is missing")
}

// invalidPayload gives the same error every time.
type invalidPayload struct {
	amf.Raw
	err error
}

func (p invalidPayload) Validate() error { return p.err }

func TestSigningLeavesAPayloadsOwnErrorAsItWas(t *testing.T) {
	own := &amf.ValidationError{Violations: []amf.Violation{{Pointer: "/load", Message: "too busy"}}}
	_, err := amf.Sign("planner", amf.Broadcast(), invalidPayload{`{"type":"heartbeat","status":"alive"}`, own}, secret)
	wantRefusal(t, err, amf.ErrSchema, "schema: /payload/load: too busy")
	if pointer := own.Violations[0].Pointer; pointer != "/load" {
		t.Errorf("its pointer became %s", pointer)
	}
}
