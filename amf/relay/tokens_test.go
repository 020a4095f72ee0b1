package relay_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

func TestLoginRefusals(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{ID: "the relay"})
	key := keyOf("bob")
	r.expect(r.login(loginOf("bob", r.ID(), secretOf("bob"))), 401, "signature")
	r.expect(r.login(loginOf("bob", r.ID(), keyOf("ann"))), 401, "signature")
	r.expect(r.login(loginOf("bob", r.ID(), loginSecretOf("ann"))), 401, "signature")
	r.expect(r.login(loginOf("stranger", r.ID(), keyOf("stranger"))), 401, "unknown-sender")
	r.expect(r.login(loginOf("bob", "another relay", key)), 401, "login")
	r.expect(r.login(loginOf("bob", r.ID(), key, amf.WithSentAt(time.Now().Add(-6*time.Minute)))), 401, "sent-at")
	r.expect(r.login(must(amf.Sign("bob", amf.Broadcast(), &amf.Event{Topic: protocol.LoginTopic}, key))), 401, "login")
	r.expect(r.login(must(amf.Sign("bob", amf.To(r.ID()), amf.NewEvent("login", nil), key))), 401, "login")
	r.expect(r.login([]byte("{")), 400, "malformed")
	r.expect(r.post(must(amf.Sign("bob", amf.To("ann"), amf.NewEvent("note", nil), loginSecretOf("bob")))), 401, "signature")
	r.expect(r.inbox(r.tokenFor(loginOf("bob", "the relay", loginSecretOf("bob"))), ""), http.StatusOK, "")
}

func TestLoginWorksOnceAndItsTokenSurvivesARestart(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	login := loginOf("bob", r.ID(), keyOf("bob"))
	token := raceLogin(t, login, r, r)
	r = r.restart()
	r.expect(r.login(login), 401, "login-used")
	r.expect(r.login(indented(login)), 401, "login-used")
	r.expect(r.inbox(token, ""), http.StatusOK, "")
}

func raceLogin(t *testing.T, login []byte, a, b *testRelay) (token string) {
	answers := make([]response, 10)
	var racing sync.WaitGroup
	for i := range answers {
		racing.Go(func() { answers[i] = []*testRelay{a, b}[i%2].login(login) })
	}
	racing.Wait()
	reasons := map[string]int{}
	for _, answer := range answers {
		if reasons[answer.Reason]++; answer.Status == http.StatusOK {
			token = decode[protocol.Token](answer).Token
		}
	}
	expectEqual(t, map[string]int{"": 1, "login-used": 9}, reasons)
	return token
}

func TestTokenReadsNoOtherInbox(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	r.accept(note("ann", "bob", "private", nil))
	bob, cy := r.token("bob"), r.token("cy")
	expectEqual(t, nil, decode[protocol.Inbox](r.inbox(cy, "?agent=bob&for=bob")).Messages)
	const box = 32
	elsewhere := startRelay(t, relay.Config{ID: r.ID()}).token("bob")
	for _, token := range []string{"", "bob", "*", ">", bob[:box], bob[:box] + cy[box:], bob + "A", bob[:box] + ".revoked", operatorToken, elsewhere} {
		r.expect(r.inbox(token, ""), 401, "token")
	}
	r.expectInbox("bob", "private")
}

func TestTokenEndsWithItsKey(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	byKey, bySecret := r.token("bob"), r.tokenFor(loginOf("bob", r.ID(), loginSecretOf("bob")))
	r.expect(r.inbox(byKey, ""), http.StatusOK, "")
	for _, key := range []amf.Key{keyOf("a new key").Public(), amf.Expiring(keyOf("bob").Public(), time.Now())} {
		check(t, r.SetKeyring(t.Context(), amf.NewKeyring(map[string]amf.Agent{"bob": {Keys: []amf.Key{key}, LoginSecret: loginSecretOf("bob")}})))
		r.expect(r.inbox(byKey, ""), 401, "token")
		r.expect(r.inbox(bySecret, ""), http.StatusOK, "")
	}
}

func TestRemovingAnAgentEndsItsTokensButKeepsItsMail(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{AckWait: time.Hour})
	token, bob := r.token("bob"), r.client("bob")
	must(bob.Fetch(t.Context(), 1, 0))
	answers := make(chan response, 1)
	go func() { answers <- r.inbox(token, "?wait=60") }()
	r.awaitPolls(1)

	check(t, r.SetKeyring(t.Context(), keyringOf("ann")))
	r.expect(r.inbox(token, ""), 401, "token")
	r.expect(r.post(note("ann", "bob", "refused", nil)), 404, "unknown-recipient")
	check(t, r.SetKeyring(t.Context(), keyringOf("ann", "bob")))
	r.expect(r.inbox(token, ""), 401, "token")
	r.accept(note("ann", "bob", "kept", nil))
	r.expect(<-answers, 401, "token")
	expectEqual(t, "kept", idOf(fetchOne(t, bob).Wire)) // the client logs in again
}

func TestKeyringFileIsReloaded(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	path := filepath.Join(t.TempDir(), "keyring.json")
	writeKeyring(t, path, "ann", "bob", "cy")
	token := r.token("bob")
	ctx, stop := context.WithCancel(t.Context())
	var watching sync.WaitGroup
	watching.Go(func() { r.WatchKeyring(ctx, path) })
	defer watching.Wait()
	defer stop()

	writeKeyring(t, path, "ann", "dee")
	eventually(t, "the keyring is reloaded", func() bool { return r.metric("agents") == 2 })
	r.expect(r.inbox(token, ""), 401, "token")

	check(t, os.WriteFile(path, []byte(`{"agents":`), 0o600))
	eventually(t, "the fault shows", func() bool { return r.metric("keyring_stale") == 1 })
	must(r.client("ann").Send(t.Context(), amf.To("dee"), amf.NewHeartbeat(amf.Alive), amf.WithID("1")))
	r.expectInbox("dee", "1")
}

func TestLogHoldsNoPayloadOrToken(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	const payload = "confidential"
	token := r.token("bob")
	r.accept(note("ann", "bob", "1", payload))
	r.post([]byte(strings.Replace(string(note("ann", "bob", "2", nil)), `"event"`, `"`+payload+`"`, 1)))
	r.inbox(token, "")
	r.inbox(token+"A", "")
	log := r.log.String()
	if !strings.Contains(log, "reason=schema") || strings.Contains(log, payload) || strings.Contains(log, token[32:]) {
		t.Errorf("the log lacks the refusal, or says too much:\n%s", log)
	}
}
