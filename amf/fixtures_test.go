package amf_test

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/amf"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const secretText = "correct horse battery staple"

var (
	secret     = must(amf.NewSecret(secretText))
	plannerKey = privateKeyFrom(1)
	coderKey   = privateKeyFrom(2)
	plannerBox = unsealKeyFrom(3)
	coderBox   = unsealKeyFrom(4)

	team = amf.NewKeyring(map[string]amf.Agent{
		"planner": {Keys: []amf.Key{plannerKey.Public()}, SealKey: plannerBox.Public()},
		"coder":   {Keys: []amf.Key{coderKey.Public()}, SealKey: coderBox.Public()},
	})
)

func seedFrom(b byte) []byte { return bytes.Repeat([]byte{b}, 32) }

func privateKeyFrom(b byte) *amf.PrivateKey {
	return must(amf.NewPrivateKey(ed25519.NewKeyFromSeed(seedFrom(b))))
}

func unsealKeyFrom(b byte) *amf.UnsealKey { return must(amf.NewUnsealKey(seedFrom(b))) }

// fromPlanner signs a payload for the coder.
func fromPlanner(t testing.TB, payload amf.Payload, key amf.Signer, options ...amf.SignOption) []byte {
	t.Helper()
	wire, err := amf.Sign("planner", amf.To("coder"), payload, key, options...)
	if err != nil {
		t.Fatal(err)
	}
	return wire
}

func mustOpen(t testing.TB, wire []byte, keys amf.Keys, options ...amf.OpenOption) *amf.Message {
	t.Helper()
	m, err := amf.Open(wire, keys, options...)
	if err != nil {
		t.Fatalf("opening %.300s: %v", wire, err)
	}
	return m
}

// wantRefusal checks the reason of err, and that its text mentions a cause.
func wantRefusal(t testing.TB, err error, reason amf.Reason, mention string) {
	t.Helper()
	refusal, ok := errors.AsType[*amf.Error](err)
	if !ok || refusal.Reason != reason || !errors.Is(err, reason) || !strings.Contains(err.Error(), mention) {
		t.Errorf("got %v; want the reason %s, mentioning %q", err, reason, mention)
	}
}

// replaced changes the first old in wire, which must be there.
func replaced(t testing.TB, wire []byte, old, replacement string) []byte {
	t.Helper()
	if !bytes.Contains(wire, []byte(old)) {
		t.Fatalf("%s has no %s", wire, old)
	}
	return bytes.Replace(wire, []byte(old), []byte(replacement), 1)
}
