package relay_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"os"
	"testing"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

// Each agent of these tests has an Ed25519 key, a message secret and a login
// secret, all derived from its id.

func keyOf(agent string) *amf.PrivateKey {
	seed := sha256.Sum256([]byte(agent))
	return must(amf.NewPrivateKey(ed25519.NewKeyFromSeed(seed[:])))
}

func secretOf(agent string) *amf.Secret      { return must(amf.NewSecret("messages of " + agent)) }
func loginSecretOf(agent string) *amf.Secret { return must(amf.NewSecret("logins of " + agent)) }

func keyringOf(ids ...string) *amf.Keyring {
	agents := map[string]amf.Agent{}
	for _, id := range ids {
		agents[id] = amf.Agent{Keys: []amf.Key{secretOf(id), keyOf(id).Public()}, LoginSecret: loginSecretOf(id)}
	}
	return amf.NewKeyring(agents)
}

// writeKeyring lists only the Ed25519 keys.
func writeKeyring(t *testing.T, path string, ids ...string) {
	t.Helper()
	agents := map[string]any{}
	for _, id := range ids {
		agents[id] = map[string]any{"keys": []any{map[string]string{"ed25519": keyOf(id).Public().String()}}}
	}
	check(t, os.WriteFile(path, must(json.Marshal(map[string]any{"agents": agents})), 0o600))
}

// everyone is the recipient of a broadcast.
const everyone = ""

// note signs an event. Its id serves the tests as its name.
func note(from, to, id string, data any, options ...amf.SignOption) []byte {
	recipient := amf.To(to)
	if to == everyone {
		recipient = amf.Broadcast()
	}
	return must(amf.Sign(from, recipient, amf.NewEvent("note", data), secretOf(from), append(options, amf.WithID(id))...))
}

func loginOf(agent, relayID string, key amf.Signer, options ...amf.SignOption) []byte {
	return must(amf.Sign(agent, amf.To(relayID), &amf.Event{Topic: protocol.LoginTopic}, key, options...))
}

func idOf(wire []byte) string {
	var envelope amf.Envelope
	if err := envelope.UnmarshalJSON(wire); err != nil {
		panic(err)
	}
	return envelope.ID
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
