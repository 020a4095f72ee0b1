package amf_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/vectors"
)

func TestTheApplicationSeesOnlyWhatWasSigned(t *testing.T) {
	signed := fromPlanner(t, amf.NewTaskRequest("t", "", amf.Raw(`{"amount":9007199254740992,"AMOUNT":1}`)), secret)
	wire := replaced(t, replaced(t, signed, "9007199254740992", "9007199254740993"), `{"amf"`, `{ "Sender":"boss","amf"`)
	m := mustOpen(t, append(wire, '\n'), secret)

	input, err := amf.Input[struct {
		Amount int64 `json:"amount"`
	}](m.Payload().(*amf.TaskRequest))
	if input.Amount != 9007199254740992 || m.Sender() != "planner" {
		t.Errorf("got %v from %q, %v", input, m.Sender(), err)
	}
	if diff := cmp.Diff(string(signed), string(m.Wire())); diff != "" {
		t.Errorf("Wire (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(string(wire), string(m.UnverifiedBytes())); diff != "" {
		t.Errorf("UnverifiedBytes (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(map[string]amf.Raw{"Sender": `"boss"`}, m.UnsignedMembers()); diff != "" {
		t.Errorf("UnsignedMembers (-want +got):\n%s", diff)
	}
	if m.Digest() != sha256.Sum256(m.SignedText()) {
		t.Error("the digest is not that of the signed text")
	}
}

func TestAMessageIsIndependentOfItsBuffers(t *testing.T) {
	wire := fromPlanner(t, amf.NewError("code", "message"), secret)
	want := string(wire)
	m := mustOpen(t, wire, secret)
	clear(wire)
	mustOpen(t, fromPlanner(t, amf.NewEvent("other", nil), secret), secret)
	payload := m.Payload().(*amf.ErrorPayload)
	if payload.Code != "code" {
		t.Errorf("the code became %q", payload.Code)
	}
	payload.Code = "changed"
	if got := string(m.Wire()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyOpenMakesAMessage(t *testing.T) {
	if reflect.TypeFor[*amf.Message]().Implements(reflect.TypeFor[json.Unmarshaler]()) {
		t.Error("a Message can be decoded")
	}
	if text, err := json.Marshal(amf.Message{}); err == nil {
		t.Errorf("a zero Message encodes as %s", text)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	wire := fromPlanner(t, amf.NewHeartbeat(amf.Alive, amf.WithLoad(0.5)), secret, amf.WithSentAt(amf.Timestamp("2026-04-14T10:00:00Z")))
	for _, c := range []struct {
		old, replacement string
		want             string
	}{
		{"0.5", "1.5", "amf: schema: /payload/load: 1.5 is above the maximum of 1"},
		{"0.5", "0.6", "amf: signature: the signature does not match: the message was changed, or was signed with another key"},
		{`"signature"`, `"other"`, "amf: schema: the envelope has no signature"},
		{`"signature":"`, `"signature":"x`, `amf: schema: /signature: a signature is 64 lower-case hex digits, or "ed25519:" and 128 of them`},
		{"00Z", "00", `amf: schema: /sentAt: the timestamp has no zone, so it is ambiguous; end it with "Z" for UTC, or an offset such as "+02:00"`},
		{"04-14T", "02-30T", `amf: schema: /sentAt: this is not a real date and time in RFC 3339, such as "2026-04-14T10:00:00.000Z"`},
		{`"0.1"`, `"0.2","unsigned":1e999`, "amf: malformed: line 1, column 25: /unsigned: 1e999 is beyond the range of a double"},
	} {
		if _, err := amf.Open(replaced(t, wire, c.old, c.replacement), secret); fmt.Sprint(err) != c.want {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func TestValidateDoesNotVerify(t *testing.T) {
	wire := fromPlanner(t, amf.NewHeartbeat(amf.Alive), secret)
	if err := amf.Validate(replaced(t, wire, "alive", "degraded")); err != nil {
		t.Error(err)
	}
	wantRefusal(t, amf.Validate(replaced(t, wire, "alive", "dead")), amf.ErrSchema, "/payload/status")
}

func TestReply(t *testing.T) {
	result := amf.NewTaskResult("t", amf.Success, 42)
	request := mustOpen(t, fromPlanner(t, amf.NewTaskRequest("t", "", nil), plannerKey), team)
	if _, err := amf.Input[int](request.Payload().(*amf.TaskRequest)); !errors.Is(err, amf.ErrAbsent) {
		t.Errorf("got %v, want ErrAbsent", err)
	}
	reply := mustOpen(t, must(request.Reply(result, coderKey)), team)
	if output, err := amf.Output[int](reply.Payload().(*amf.TaskResult)); output != 42 || reply.Sender() != "coder" || reply.Recipient() != "planner" {
		t.Errorf("got %s, %v", reply.Wire(), err)
	}

	broadcast := mustOpen(t, must(amf.Sign("planner", amf.Broadcast(), amf.NewEvent("t", nil), plannerKey)), team)
	if _, err := broadcast.Reply(result, coderKey); err == nil || !broadcast.IsBroadcast() || request.IsBroadcast() {
		t.Error("a broadcast was answered by nobody")
	}
	if reply := mustOpen(t, must(broadcast.ReplyAs("coder", result, coderKey)), team); reply.Recipient() != "planner" {
		t.Errorf("got %s", reply.Wire())
	}
}

func TestKeysAreSafeForConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for i := range 500 {
				want := strings.Repeat("x", worker*i)
				m, err := amf.Open(must(amf.Sign("planner", amf.Broadcast(), amf.NewEvent("t", want), secret)), secret)
				if err != nil || must(amf.Data[string](m.Payload().(*amf.Event))) != want {
					t.Errorf("got %v, %v", m, err)
				}
			}
		})
	}
	group.Wait()
}

// FuzzOpen checks that whatever can be signed opens again as the same message.
func FuzzOpen(f *testing.F) {
	for _, c := range vectors.Verify() {
		f.Add([]byte(c.Wire))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		if _, err := amf.Open(input, secret); !errors.As(err, new(*amf.Error)) {
			t.Fatalf("without the secret, got %v", err)
		}
		wire, err := amf.SignEnvelope(input, secret)
		if err != nil {
			return
		}
		m := mustOpen(t, wire, secret)
		if text, err := amf.SignedText(input); err == nil && !bytes.Equal(text, m.SignedText()) {
			t.Errorf("signed %s, but opened %s", text, m.SignedText())
		}
		again := fromPlanner(t, m.Payload(), secret)
		if diff := cmp.Diff(m.Payload(), mustOpen(t, again, secret).Payload()); diff != "" {
			t.Errorf("the decoded payload was signed as another (-want +got):\n%s", diff)
		}
	})
}
