package relay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
	"github.com/amfkit/amfkit/amf/relay/internal/store"
)

const (
	maxLoginSize = 64 << 10
	// recheckEvery bounds how long a token outlives the notAfter of its key.
	recheckEvery = 10 * time.Second
)

// grant is stored under a token. It holds the login itself, so that any relay can
// tell later whether the key that signed it is still good.
type grant struct {
	ExpiresAt time.Time `json:"expiresAt"`
	Login     string    `json:"login"`
}

// session is a token that was found good.
type session struct {
	box   store.Box
	until time.Time
}

func (r *Relay) login(x *exchange) error {
	wire, err := x.readAll(maxLoginSize)
	if err != nil {
		return err
	}
	now, directory := time.Now(), r.directory.Load()
	m, refused := openFresh(wire, directory.keyring.LoginKeys(), now)
	switch {
	case refused != nil && (refused.reason == "signature" || refused.reason == "unknown-sender"):
		refused.detail += "; a login takes an Ed25519 key or the login secret, never a message secret"
		return refused
	case refused != nil:
		return refused
	case !isLogin(m):
		return refuse(http.StatusUnauthorized, "login", "a login is an event with the topic "+protocol.LoginTopic)
	case m.Recipient() != r.ID():
		return refuse(http.StatusUnauthorized, "login", fmt.Sprintf("a login must be addressed to this relay's id, %q", r.ID()))
	}
	agent := directory.agents[m.Sender()]
	if refused := agent.logins.take(1, now); refused != nil {
		return refused
	}
	answer := protocol.Token{ExpiresAt: now.Add(protocol.TokenLifetime).Truncate(time.Second).UTC()}
	data, err := json.Marshal(grant{ExpiresAt: answer.ExpiresAt, Login: string(m.Wire())})
	if err == nil {
		answer.Token, err = r.store.Login(x.Context(), agent.box, m.Digest(), data)
	}
	if err != nil {
		agent.logins.refund()
		return err
	}
	return x.answer(http.StatusOK, answer)
}

func (x *exchange) bearerToken() string {
	scheme, token, _ := strings.Cut(x.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func (r *Relay) forAgent(handle func(*exchange, store.Box) error) handler {
	return func(x *exchange) error {
		box, err := r.authenticate(x)
		if err != nil {
			return err
		}
		return handle(x, box)
	}
}

func (r *Relay) authenticate(x *exchange) (store.Box, error) {
	token, directory := x.bearerToken(), r.directory.Load()
	if s, ok := directory.sessions.Get(token); ok && time.Now().Before(s.until) {
		return s.box, nil
	}
	s, err := r.lookUp(x.Context(), token, directory)
	if errors.Is(err, store.ErrNotFound) {
		return "", refuse(http.StatusUnauthorized, "token", "the bearer token is missing, unknown or ended; log in at "+protocol.TokensPath)
	} else if err != nil {
		return "", fmt.Errorf("looking up a token: %w", err)
	}
	directory.sessions.Add(token, s)
	return s.box, nil
}

func (r *Relay) lookUp(ctx context.Context, token string, d *directory) (session, error) {
	data, err := r.store.LoginOf(ctx, token)
	if err != nil {
		return session{}, err
	}
	var g grant
	if err := json.Unmarshal(data, &g); err != nil {
		return session{}, err
	}
	left := time.Until(g.ExpiresAt)
	m, err := amf.Open([]byte(g.Login), d.keyring.LoginKeys())
	if err != nil || left <= 0 {
		return session{}, store.ErrNotFound
	}
	return session{box: d.agents[m.Sender()].box, until: time.Now().Add(min(left, recheckEvery))}, nil
}
