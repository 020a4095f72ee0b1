// Package goamf carries out adapter requests with package amf. It is both the
// Go adapter, and the runner's own side of an exchange.
package goamf

import (
	"crypto/ed25519"
	"errors"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func Answer(request adapter.Request) adapter.Response {
	switch r := request.Value.(type) {
	case *adapter.Sign:
		wire, err := Sign(r)
		if err != nil {
			return refusal(r.Seq, err)
		}
		return adapter.Response{Value: &adapter.Signed{Seq: r.Seq, Wire: adapter.NewBytes(wire)}}
	case *adapter.Open:
		message, err := open(r)
		if err != nil {
			return refusal(r.Seq, err)
		}
		return adapter.Response{Value: &adapter.Opened{Seq: r.Seq, SignedText: new(adapter.NewBytes(message.Plaintext()))}}
	}
	return adapter.Response{Value: &adapter.Ready{
		Name:     "amfkit (Go)",
		Features: []adapter.Feature{adapter.FeatureHmac, adapter.FeatureStrict, adapter.FeatureEd25519, adapter.FeatureSeal},
	}}
}

func refusal(seq adapter.Seq, err error) adapter.Response {
	refused := &adapter.Refused{Seq: seq, Detail: new(err.Error())}
	if reason, ok := errors.AsType[amf.Reason](err); ok {
		refused.Reason = new(adapter.Reason(reason))
	}
	return adapter.Response{Value: refused}
}

// Draft returns the five signed members of r as an object, with the payload as it is spelt.
func Draft(r *adapter.Sign) []byte {
	recipient := "null"
	if r.Recipient != nil {
		recipient = quote(*r.Recipient)
	}
	return []byte(`{"id":` + quote(r.ID) + `,"sender":` + quote(r.Sender) + `,"recipient":` + recipient +
		`,"sentAt":` + quote(r.SentAt) + `,"payload":` + string(r.Payload.Decode()) + `}`)
}

func quote(text string) string {
	quoted, _ := jsonrt.AppendQuoted(nil, text) // text that came from JSON goes back into it
	return string(quoted)
}

func Sign(r *adapter.Sign) ([]byte, error) {
	key, err := signer(r)
	if err != nil {
		return nil, err
	}
	if r.X25519Public == nil {
		return amf.SignEnvelope(Draft(r), key)
	}
	reader, err := amf.NewSealKey(r.X25519Public.Decode())
	if err != nil {
		return nil, err
	}
	return amf.SignEnvelope(Draft(r), key, amf.SealTo(reader))
}

func signer(r *adapter.Sign) (amf.Signer, error) {
	if r.Secret != nil {
		return amf.NewSecret(*r.Secret)
	}
	return amf.NewPrivateKey(ed25519.NewKeyFromSeed(r.Ed25519Seed.Decode()))
}

func open(r *adapter.Open) (*amf.Message, error) {
	key, err := verifier(r)
	if err != nil {
		return nil, err
	}
	if r.X25519Private == nil {
		return amf.Open(r.Wire.Decode(), key)
	}
	reader, err := amf.NewUnsealKey(r.X25519Private.Decode())
	if err != nil {
		return nil, err
	}
	return amf.Open(r.Wire.Decode(), key, amf.UnsealWith(reader))
}

func verifier(r *adapter.Open) (amf.Key, error) {
	if r.Secret != nil {
		return amf.NewSecret(*r.Secret)
	}
	return amf.NewPublicKey(r.Ed25519Public.Decode())
}
