package amf_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/amf"
)

var environment = map[string]string{"SHARED": secretText, "ALIAS": secretText, "LOGIN": "for the relay only"}

func parseKeyring(agents string) (*amf.Keyring, error) {
	return amf.ParseKeyring([]byte("\ufeff{\"agents\": {"+agents+"}}\r\n"), func(name string) string { return environment[name] })
}

func TestOneAgentsKeyNeverVerifiesAnother(t *testing.T) {
	_, err := amf.Open(fromPlanner(t, amf.NewHeartbeat(amf.Alive), coderKey), team)
	wantRefusal(t, err, amf.ErrSignature, "does not match")

	_, err = amf.Open(must(amf.Sign("Planner\x1b", amf.Broadcast(), amf.NewHeartbeat(amf.Alive), plannerKey)), team)
	if wantRefusal(t, err, amf.ErrSignature, `"Planner\x1b"`); !errors.Is(err, amf.ErrUnknownSender) {
		t.Errorf("got %v, want ErrUnknownSender", err)
	}
}

func TestKeysRotateAndExpire(t *testing.T) {
	keyring := must(parseKeyring(fmt.Sprintf(
		`"planner": {"keys": [{"secretEnv": "SHARED"}, {"ed25519": %q, "notAfter": "2020-01-01T02:00:00+02:00"}, {"ed25519": %q}]}`,
		plannerKey.Public(), strings.ToUpper(coderKey.Public().String()))))
	expiry := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	backdated := func(key amf.Signer) []byte {
		return fromPlanner(t, amf.NewHeartbeat(amf.Alive), key, amf.WithSentAt(expiry.Add(-time.Hour)))
	}
	mustOpen(t, backdated(secret), keyring)
	mustOpen(t, backdated(coderKey), keyring)
	mustOpen(t, backdated(plannerKey), keyring, amf.At(expiry))
	for _, options := range [][]amf.OpenOption{nil, {amf.At(expiry.Add(1))}} {
		_, err := amf.Open(backdated(plannerKey), keyring, options...)
		if wantRefusal(t, err, amf.ErrSignature, "2020-01-01"); !errors.Is(err, amf.ErrKeyExpired) {
			t.Errorf("got %v, want ErrKeyExpired", err)
		}
	}
	for _, key := range []amf.Key{amf.Expiring(secret, time.Time{}), amf.Expiring(amf.Expiring(secret, expiry), time.Now().Add(time.Hour))} {
		if _, err := amf.Open(backdated(secret), key); !errors.Is(err, amf.ErrKeyExpired) {
			t.Errorf("got %v, want ErrKeyExpired", err)
		}
	}
}

func TestLoginKeysAreApartFromMessageSecrets(t *testing.T) {
	keyring := must(parseKeyring(fmt.Sprintf(
		`"planner": {"keys": [{"secretEnv": "SHARED"}, {"ed25519": %q, "notAfter": "9999-01-01T00:00:00Z"}], "loginSecretEnv": "LOGIN"}`, plannerKey.Public())))
	login := must(amf.NewSecret(environment["LOGIN"]))
	for _, c := range []struct {
		key                  amf.Signer
		forLogin, forMessage bool
	}{{secret, false, true}, {login, true, false}, {plannerKey, true, true}} {
		wire := fromPlanner(t, amf.NewHeartbeat(amf.Alive), c.key)
		_, asLogin := amf.Open(wire, keyring.LoginKeys())
		_, asMessage := amf.Open(wire, keyring)
		if (asLogin == nil) != c.forLogin || (asMessage == nil) != c.forMessage {
			t.Errorf("%+v: as a login %v, as a message %v", c, asLogin, asMessage)
		}
	}
}

func TestAnUnsetSecretIsNamedWhenItIsNeeded(t *testing.T) {
	keyring := must(parseKeyring(`"planner": {"keys": [{"secretEnv": "UNSET"}], "loginSecretEnv": "ABSENT"}, "coder": {}`))
	if diff := cmp.Diff([][]string{{"ABSENT", "UNSET"}, {"coder", "planner"}}, [][]string{keyring.UnsetVariables(), keyring.Agents()}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	_, err := amf.Open(fromPlanner(t, amf.NewHeartbeat(amf.Alive), secret), keyring)
	wantRefusal(t, err, amf.ErrSignature, "UNSET, which is not set")
}

func TestFaultyKeyringsAreRefused(t *testing.T) {
	zeros := strings.Repeat("0", 64)
	for agents, mention := range map[string]string{
		`"a": {"keys": [{"secretEnv": "SHARED", "notafter": "2020-01-01T00:00:00Z"}]}`: "notafter",
		`"a": {"keys": [{}]}`:                           "/agents/a/keys/0",
		`"a": {}, "a": {}`:                              "repeated",
		`"a": {"keys": [{"ed25519": "` + zeros + `"}]}`: `small order, so anyone could sign for it (agent "a"`,
		`"a": {"x25519": "` + zeros + `"}`:              "small order",
		`"a": {"keys": [{"secretEnv": "SHARED"}]}, "b": {"loginSecretEnv": "ALIAS"}`: "both messages and logins",
	} {
		if _, err := parseKeyring(agents); !strings.Contains(fmt.Sprint(err), mention) {
			t.Errorf("%s: got %v, want a mention of %q", agents, err, mention)
		}
	}
}

func TestAFailedLookUpIsNoVerdict(t *testing.T) {
	outage := errors.New("the database is down")
	_, err := amf.Open(fromPlanner(t, amf.NewHeartbeat(amf.Alive), secret), amf.KeysFunc(func(string) ([]amf.Key, error) { return nil, outage }))
	if !errors.Is(err, outage) || errors.As(err, new(*amf.Error)) {
		t.Errorf("got %v, want the look-up's own error", err)
	}
}
