package amf_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"testing"

	"golang.org/x/crypto/nacl/box"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/vectors"
)

var trafficSecret = must(amf.NewSecret(vectors.TrafficSecret))

func eachSize(b *testing.B, run func(b *testing.B, traffic [][]byte)) {
	for _, size := range []vectors.Size{vectors.Small, vectors.Medium, vectors.Large} {
		b.Run(string(size), func(b *testing.B) { run(b, vectors.Traffic(size)) })
	}
}

// measure times work on the inputs in turn.
func measure[T any](b *testing.B, name string, inputs []T, work func(T) bool) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			if !work(inputs[i%len(inputs)]) {
				b.Fatal("the outcome is wrong")
			}
		}
	})
}

func mapped[T, U any](inputs []T, change func(T) U) (outputs []U) {
	for _, input := range inputs {
		outputs = append(outputs, change(input))
	}
	return outputs
}

func succeeded[T any](_ T, err error) bool { return err == nil }

func BenchmarkOpen(b *testing.B) {
	opens := func(wire []byte) bool { return succeeded(amf.Open(wire, trafficSecret)) }
	refuses := func(wire []byte) bool { return !opens(wire) }
	eachSize(b, func(b *testing.B, traffic [][]byte) {
		with := func(old, replacement string) [][]byte {
			return mapped(traffic, func(wire []byte) []byte { return bytes.ReplaceAll(wire, []byte(old), []byte(replacement)) })
		}
		measure(b, "clean", traffic, opens)
		measure(b, "indented", mapped(traffic, func(wire []byte) []byte { return must(json.MarshalIndent(json.RawMessage(wire), "", "  ")) }), opens)
		measure(b, "escaped", with("x", `\u0078`), opens)
		measure(b, "bad-signature", with(`"id":"`, `"id":"x`), refuses)
		measure(b, "bad-schema", with(`"sentAt":"`, `"sentAt":"x`), refuses)
		measure(b, "bad-syntax", with(`"signature":`, `"signature"`), refuses)
	})
}

// builder returns what builds the payload of wire again, from the content that convert gives.
func builder(wire []byte, convert func(amf.Raw) any) func() *amf.Draft {
	content := func(text amf.Raw) any {
		if text == "" {
			return nil
		}
		return convert(text)
	}
	switch p := must(amf.Open(wire, trafficSecret)).Payload().(type) {
	case *amf.TaskRequest:
		input := content(p.Input)
		return func() *amf.Draft {
			return amf.NewTaskRequest(p.TaskID, p.Description, input, func(q *amf.TaskRequest) { q.Deadline = p.Deadline })
		}
	case *amf.TaskResult:
		output := content(p.Output)
		return func() *amf.Draft { return amf.NewTaskResult(p.TaskID, p.Status, output) }
	case *amf.Event:
		data := content(p.Data)
		return func() *amf.Draft { return amf.NewEvent(p.Topic, data) }
	case *amf.Heartbeat:
		return func() *amf.Draft { return amf.NewHeartbeat(p.Status, func(q *amf.Heartbeat) { q.Load = p.Load }) }
	case *amf.ErrorPayload:
		return func() *amf.Draft {
			return amf.NewError(p.Code, p.Message, func(q *amf.ErrorPayload) { q.RelatedMessageID = p.RelatedMessageID })
		}
	}
	panic("unknown payload")
}

func asRaw(text amf.Raw) any { return text }

func asMaps(text amf.Raw) any { return must(amf.Data[any](&amf.Event{Data: text})) }

// trafficContent holds the input, output or data of any envelope of the traffic.
type trafficContent struct {
	TaskID  string `json:"taskId,omitzero"`
	Summary string `json:"summary,omitzero"`
	Files   []struct {
		Path     string  `json:"path"`
		Lines    int     `json:"lines"`
		Coverage float64 `json:"coverage"`
		Changed  bool    `json:"changed"`
	} `json:"files,omitzero"`
	Context    string `json:"context,omitzero"`
	Transcript []struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	} `json:"transcript,omitzero"`
	Tokens struct {
		Input  int `json:"input"`
		Output int `json:"output"`
	} `json:"tokens,omitzero"`
	Embedding []float64 `json:"embedding,omitzero"`
}

func asStruct(text amf.Raw) any {
	content := must(amf.Data[*trafficContent](&amf.Event{Data: text}))
	if len(must(json.Marshal(content))) < len(text) {
		panic("the struct drops part of " + text)
	}
	return content
}

func signs(key amf.Signer, options ...amf.SignOption) func(func() *amf.Draft) bool {
	return func(build func() *amf.Draft) bool {
		return succeeded(amf.Sign("did:example:planner-1", amf.To("did:example:coder-2"), build(), key, options...))
	}
}

func builders(traffic [][]byte, convert func(amf.Raw) any) []func() *amf.Draft {
	return mapped(traffic, func(wire []byte) func() *amf.Draft { return builder(wire, convert) })
}

func BenchmarkSign(b *testing.B) {
	eachSize(b, func(b *testing.B, traffic [][]byte) {
		measure(b, "raw", builders(traffic, asRaw), signs(trafficSecret))
		measure(b, "struct", builders(traffic, asStruct), signs(trafficSecret))
		measure(b, "maps", builders(traffic, asMaps), signs(trafficSecret))
	})
}

// The next two set each extension beside its bare primitive, on medium envelopes.

func BenchmarkEd25519(b *testing.B) {
	traffic := vectors.Traffic(vectors.Medium)
	private := ed25519.NewKeyFromSeed(seedFrom(1))
	public := private.Public().(ed25519.PublicKey)
	texts := mapped(traffic, func(wire []byte) []byte { return must(amf.SignedText(wire)) })
	signed := mapped(traffic, func(wire []byte) []byte { return must(amf.SignEnvelope(wire, plannerKey)) })
	type signedInput struct{ input, signature []byte }

	measure(b, "sign", builders(traffic, asRaw), signs(plannerKey))
	measure(b, "sign-primitive", texts, func(text []byte) bool { return ed25519.Sign(private, primitiveInput(text)) != nil })
	measure(b, "open", signed, func(wire []byte) bool { return succeeded(amf.Open(wire, plannerKey.Public())) })
	measure(b, "open-primitive", mapped(texts, func(text []byte) signedInput { return signedInput{text, ed25519.Sign(private, primitiveInput(text))} }),
		func(s signedInput) bool { return ed25519.Verify(public, primitiveInput(s.input), s.signature) })
}

func primitiveInput(signedText []byte) []byte {
	digest := sha256.Sum256(signedText)
	return append([]byte("AMF-Ed25519-v1\x00"), digest[:]...)
}

func BenchmarkSealing(b *testing.B) {
	traffic := vectors.Traffic(vectors.Medium)
	public, private := (*[32]byte)(must(hex.DecodeString(coderBox.Public().String()))), (*[32]byte)(seedFrom(4))
	seal, unseal := amf.SealTo(coderBox.Public()), amf.UnsealWith(coderBox)
	texts := mapped(traffic, func(wire []byte) []byte { return must(amf.SignedText(wire)) })
	sealed := mapped(builders(traffic, asRaw), func(build func() *amf.Draft) []byte { return fromPlanner(b, build(), secret, seal) })

	measure(b, "seal", builders(traffic, asRaw), signs(secret, seal))
	measure(b, "seal-primitive", texts, func(text []byte) bool { return succeeded(box.SealAnonymous(nil, text, public, nil)) })
	measure(b, "open", sealed, func(wire []byte) bool { return succeeded(amf.Open(wire, secret, unseal)) })
	measure(b, "open-primitive", mapped(texts, func(text []byte) []byte { return must(box.SealAnonymous(nil, text, public, nil)) }),
		func(sealed []byte) bool { _, ok := box.OpenAnonymous(nil, sealed, public, private); return ok })
}
