package amf_test

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"golang.org/x/crypto/nacl/box"

	"github.com/amfkit/amfkit/amf"
)

const confidential = "confidential"

func sealedRequest(t *testing.T) []byte {
	t.Helper()
	return fromPlanner(t, amf.NewTaskRequest("t", confidential, confidential), plannerKey, amf.SealToRecipient(team),
		amf.WithMetadata("trace", confidential), amf.WithID("first"), amf.WithSentAt(amf.Timestamp("2026-04-14T10:00:00Z")))
}

func TestASealedMessageIsUsedLikeAnyOther(t *testing.T) {
	m := mustOpen(t, sealedRequest(t), team, amf.UnsealWith(plannerBox), amf.UnsealWith(coderBox))
	input, trace := must(amf.Input[string](m.Payload().(*amf.TaskRequest))), must(amf.MetadataValue[string](m, "trace"))
	if input != confidential || trace != confidential || !m.Sealed() || must(amf.PayloadAs[amf.TaskRequest](m)).Description != confidential {
		t.Errorf("got %s", m.Plaintext())
	}
	if mustOpen(t, fromPlanner(t, amf.NewHeartbeat(amf.Alive), plannerKey), team, amf.UnsealWith(coderBox)).Sealed() {
		t.Error("a readable message counts as sealed")
	}
}

func TestPlaintextIsNeverEmittedByAccident(t *testing.T) {
	wire := sealedRequest(t)
	m := mustOpen(t, wire, team, amf.UnsealWith(coderBox))
	if encoded := must(json.Marshal(m)); !bytes.Equal(encoded, wire) {
		t.Errorf("got %s, want %s", encoded, wire)
	}
	var emitted bytes.Buffer
	fmt.Fprintf(&emitted, "%s %s %s", m.Wire(), m.SignedText(), m.UnverifiedBytes())
	for _, value := range []any{m, *m, struct{ Exported, unexported any }{m, m}, struct{ unexported amf.Message }{*m}} {
		fmt.Fprintf(&emitted, "%v %+[1]v %#[1]v %[1]s", value)
		slog.New(slog.NewJSONHandler(&emitted, nil)).Info("", "message", value)
	}
	if strings.Contains(emitted.String(), confidential) {
		t.Errorf("the plaintext was emitted: %s", &emitted)
	}
}

func TestARelayVerifiesWithoutReading(t *testing.T) {
	wire := sealedRequest(t)
	if m := mustOpen(t, wire, team, amf.KeepSealed()); !m.Sealed() || m.Payload().(*amf.Event).Topic != "amf.sealed" {
		t.Errorf("got %s", m.Plaintext())
	}
	_, err := amf.Open(wire, team)
	wantRefusal(t, err, amf.ErrUnseal, "no key was given")
	_, err = amf.Open(wire, team, amf.UnsealWith(plannerBox))
	wantRefusal(t, err, amf.ErrUnseal, "sealed to another key")
}

func TestABoxMovedToAnotherEnvelopeIsRefused(t *testing.T) {
	for mention, change := range map[string][2]string{
		"another id":        {`"first"`, `"second"`},
		"another sender":    {`"planner"`, `"eavesdropper"`},
		"another recipient": {`"coder"`, `"tester"`},
		"another sentAt":    {`10:00:00Z`, `10:00:00.000Z`},
		"broadcast":         {`"coder"`, `null`},
		"base64":            {`"box":"`, `"box":"\n`},
		"BASE64":            {`"box"`, `"crate"`},
	} {
		moved := must(amf.SignEnvelope(replaced(t, sealedRequest(t), change[0], change[1]), secret))
		_, err := amf.Open(moved, secret, amf.UnsealWith(coderBox))
		wantRefusal(t, err, amf.ErrUnseal, mention)
	}
}

func TestAFaultyBoxIsRefusedWithoutQuotingIt(t *testing.T) {
	const head = `{"id":"i","sender":"planner","recipient":"coder","sentAt":"2026-04-14T10:00:00Z"`
	recipient := (*[32]byte)(must(hex.DecodeString(coderBox.Public().String())))
	for content, reason := range map[string]amf.Reason{
		`{"confidential":1,"confidential":2}`: amf.ErrMalformed,
		`"confidential"`:                      amf.ErrUnseal,
		head + `}`:                            amf.ErrUnseal,
		head + `,"payload":{"type":"heartbeat","status":"confidential"}}`: amf.ErrSchema,
	} {
		sealed := base64.StdEncoding.EncodeToString(must(box.SealAnonymous(nil, []byte(content), recipient, nil)))
		wire := must(amf.SignEnvelope([]byte(head+`,"payload":{"type":"event","topic":"amf.sealed","data":{"box":"`+sealed+`"}}}`), secret))
		_, err := amf.Open(wire, secret, amf.UnsealWith(coderBox))
		if wantRefusal(t, err, reason, "box"); strings.Contains(fmt.Sprint(err), confidential) {
			t.Errorf("the error quotes the plaintext: %v", err)
		}
	}
}

func TestWhatCannotBeSealed(t *testing.T) {
	payload, seal := amf.NewHeartbeat(amf.Alive), amf.SealToRecipient(team)
	_, err := amf.Sign("planner", amf.Broadcast(), payload, secret, seal)
	wantRefusal(t, err, amf.ErrUnseal, "broadcast")
	_, err = amf.Sign("planner", amf.To("stranger"), payload, secret, seal)
	wantRefusal(t, err, amf.ErrUnseal, `"stranger"`)
	_, err = amf.SignEnvelope(sealedRequest(t), secret, seal)
	wantRefusal(t, err, amf.ErrUnseal, "sealed already")
	_, err = amf.SignEnvelope(replaced(t, fromPlanner(t, payload, secret), `{`, `{"note":1,`), secret, seal)
	wantRefusal(t, err, amf.ErrUnseal, "/note")
}

func TestTheReplyToASealedMessageIsSealed(t *testing.T) {
	result := amf.NewTaskResult("t", amf.Success, confidential)
	isSealed := func(wire []byte) bool { return mustOpen(t, wire, team, amf.UnsealWith(plannerBox)).Sealed() }
	byKeyring := mustOpen(t, sealedRequest(t), team, amf.UnsealWith(coderBox))
	byKey := mustOpen(t, sealedRequest(t), plannerKey.Public(), amf.UnsealWith(coderBox))
	if !isSealed(must(byKeyring.Reply(result, coderKey))) || !isSealed(must(byKey.Reply(result, coderKey, amf.SealTo(plannerBox.Public())))) {
		t.Error("the reply is readable")
	}
	if wire, err := byKey.Reply(result, coderKey); err == nil {
		t.Errorf("with no key to seal to, got %s", wire)
	}
	if isSealed(must(byKeyring.Reply(result, coderKey, amf.ReplyInClear()))) {
		t.Error("ReplyInClear had no effect")
	}
}

func TestSealingRefusesABlobThatIsNotSealed(t *testing.T) {
	reference := amf.BlobReference{Digest: "sha256:" + strings.Repeat("0", 64), Size: 1, MediaType: "text/plain"}
	payload := func() amf.Payload { return amf.NewEvent("report", map[string]any{"files": []any{reference}}) }
	_, err := amf.Sign("planner", amf.To("coder"), payload(), plannerKey, amf.SealToRecipient(team))
	if !errors.Is(err, amf.ErrUnseal) || !strings.Contains(err.Error(), "stored unsealed") {
		t.Errorf("got %v", err)
	}
	fromPlanner(t, payload(), plannerKey, amf.SealToRecipient(team), amf.AllowClearBlobs())
	reference.Sealed = new(true)
	fromPlanner(t, payload(), plannerKey, amf.SealToRecipient(team))
}

func TestSealingPastTheSizeLimitSaysSo(t *testing.T) {
	payload, limits := amf.NewEvent("t", strings.Repeat("x", 750)), amf.Limits{MaxSize: 1200}
	fromPlanner(t, payload, plannerKey, limits)
	_, err := amf.Sign("planner", amf.To("coder"), payload, plannerKey, limits, amf.SealTo(unsealKeyFrom(2).Public()))
	if !errors.Is(err, amf.ErrTooLarge) || !strings.Contains(err.Error(), "1200 bytes once it is sealed") {
		t.Errorf("got %v, want ErrTooLarge that names sealing", err)
	}
}
