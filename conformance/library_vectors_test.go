package conformance_test

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/vectors"
)

func orPanic[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func verdictOf(err error) vectors.Verdict {
	if err == nil {
		return vectors.OK
	}
	if refusal, ok := errors.AsType[*amf.Error](err); ok {
		return vectors.Verdict(refusal.Reason)
	}
	return vectors.Verdict(err.Error())
}

func wantText(t *testing.T, what, want string, got []byte) {
	t.Helper()
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestSignVectorsThroughTheLibrary(t *testing.T) {
	for _, c := range vectors.Sign() {
		t.Run(c.Name, func(t *testing.T) {
			secret, to := orPanic(amf.NewSecret(c.Secret)), amf.Broadcast()
			if c.Recipient != nil {
				to = amf.To(*c.Recipient)
			}
			m, err := amf.Open([]byte(c.Wire), secret)
			if err != nil {
				t.Fatal(err)
			}
			wantText(t, "signed text", c.Canonical, m.SignedText())
			wantText(t, "signature", c.Signature, []byte(m.Signature()))

			payloads := map[string]amf.Payload{"text": amf.Raw(c.Payload), "decoded payload": m.Payload()}
			if c.Builder {
				payloads["builder"] = rebuild(m.Payload())
			}
			for source, payload := range payloads {
				wire, err := amf.Sign(c.Sender, to, payload, secret, amf.WithID(c.ID), amf.WithSentAt(amf.Timestamp(c.SentAt)))
				if err != nil {
					t.Fatalf("from the %s: %v", source, err)
				}
				wantText(t, "wire from the "+source, c.Wire, wire)
			}
		})
	}
}

// rebuild makes a payload again with its builder.
func rebuild(payload amf.Payload) *amf.Draft {
	switch p := payload.(type) {
	case *amf.TaskRequest:
		return amf.NewTaskRequest(p.TaskID, p.Description, p.Input, optional(p.Deadline, amf.WithDeadline)...)
	case *amf.TaskResult:
		return amf.NewTaskResult(p.TaskID, p.Status, p.Output, optional(p.Error, amf.WithError)...)
	case *amf.Event:
		return amf.NewEvent(p.Topic, p.Data)
	case *amf.Heartbeat:
		return amf.NewHeartbeat(p.Status, optional(p.Load, amf.WithLoad)...)
	case *amf.ErrorPayload:
		return amf.NewError(p.Code, p.Message, optional(p.RelatedMessageID, amf.WithRelatedMessage)...)
	}
	return nil
}

func optional[T, P any](value *T, with func(T) amf.PayloadOption[P]) []amf.PayloadOption[P] {
	if value == nil {
		return nil
	}
	return []amf.PayloadOption[P]{with(*value)}
}

func TestVerifyVectorsThroughTheLibrary(t *testing.T) {
	for _, c := range vectors.Verify() {
		t.Run(c.Name, func(t *testing.T) {
			m, err := amf.Open([]byte(c.Wire), orPanic(amf.NewSecret(c.Secret)))
			if verdictOf(err) != c.Want {
				t.Fatalf("got %v, want %s", err, c.Want)
			}
			if err == nil {
				wantText(t, "signed text", c.Canonical, m.SignedText())
			}
		})
	}
}

func TestExtensionVectorsThroughTheLibrary(t *testing.T) {
	for _, c := range vectors.Extensions() {
		t.Run(c.Name, func(t *testing.T) {
			var (
				keys    amf.Keys
				options []amf.OpenOption
			)
			if c.Secret != "" {
				keys = orPanic(amf.NewSecret(c.Secret))
			} else {
				keys = orPanic(amf.NewPublicKey(c.Ed25519Public))
			}
			if c.X25519Private != nil {
				options = append(options, amf.UnsealWith(orPanic(amf.NewUnsealKey(c.X25519Private))))
			}
			m, err := amf.Open([]byte(c.Wire), keys, options...)
			if verdictOf(err) != c.Want {
				t.Fatalf("got %v, want %s", err, c.Want)
			}
			if err == nil {
				wantText(t, "plaintext", c.Canonical, m.Plaintext())
			}
			if c.Ed25519Seed != nil {
				key := orPanic(amf.NewPrivateKey(ed25519.NewKeyFromSeed(c.Ed25519Seed)))
				wantText(t, "wire", c.Wire, orPanic(amf.SignEnvelope([]byte(c.Canonical), key)))
			}
		})
	}
}

func TestEnvelopesStillVerifyAfterEncodingJSON(t *testing.T) {
	secrets := map[string]string{}
	for _, c := range vectors.Sign() {
		secrets[c.Wire] = c.Secret
	}
	for _, c := range vectors.Verify() {
		if c.Want == vectors.OK {
			secrets[c.Wire] = c.Secret
		}
	}
	for wire, text := range secrets {
		secret := orPanic(amf.NewSecret(text))
		opened := orPanic(amf.Open([]byte(wire), secret))
		var decoded amf.Envelope
		if err := json.Unmarshal([]byte(wire), &decoded); err != nil {
			t.Fatal(err)
		}
		var stored map[string]json.RawMessage
		record := orPanic(json.MarshalIndent(struct {
			Pointer *amf.Message
			Value   amf.Message
			Decoded amf.Envelope
		}{opened, *opened, decoded}, "", "\t"))
		if err := json.Unmarshal(record, &stored); err != nil || len(stored) != 3 {
			t.Fatalf("%s: %v", record, err)
		}
		for field, encoded := range stored {
			if _, err := amf.Open(encoded, secret); err != nil {
				t.Errorf("%s of %s: %v", field, wire, err)
			}
		}
	}
}
