package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

// session is the token that all of a client's requests share.
type session struct {
	// turn is a lock that a context can give up on.
	turn  chan struct{}
	token string
}

// withToken logs in once more if the relay says that the token has ended.
func (c *Client) withToken(ctx context.Context, r request, attempt func(request) error) (err error) {
	for range 2 {
		if r.token, err = c.tokenOtherThan(ctx, r.token); err != nil {
			return err
		}
		err = attempt(r)
		if refusal, ok := errors.AsType[*Error](err); !ok || refusal.Status != http.StatusUnauthorized {
			break
		}
	}
	return err
}

// call retries a request that needs a token.
func (c *Client) call(ctx context.Context, r request, answer any) error {
	return c.retry(ctx, func() error { return c.callOnce(ctx, r, answer) })
}

func (c *Client) callOnce(ctx context.Context, r request, answer any) error {
	return c.withToken(ctx, r, func(r request) error { return c.do(ctx, r, answer) })
}

func (c *Client) tokenOtherThan(ctx context.Context, ended string) (_ string, err error) {
	select {
	case c.session.turn <- struct{}{}:
		defer func() { <-c.session.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if c.session.token == "" || c.session.token == ended {
		if c.session.token, err = c.login(ctx); err != nil {
			return "", fmt.Errorf("logging in: %w", err)
		}
	}
	return c.session.token, nil
}

func (c *Client) login(ctx context.Context) (string, error) {
	if c.config.Agent == "" || c.config.LoginKey == nil {
		return "", errors.New("the client needs an Agent, and a LoginKey unless its Signer is an Ed25519 key")
	}
	relay := protocol.Health{ID: c.config.RelayID}
	if relay.ID == "" {
		if err := c.do(ctx, request{method: http.MethodGet, path: protocol.HealthPath, status: http.StatusOK}, &relay); err != nil {
			return "", err
		}
	}
	login, err := amf.Sign(c.config.Agent, amf.To(relay.ID), &amf.Event{Topic: protocol.LoginTopic}, c.config.LoginKey)
	if err != nil {
		return "", err
	}
	var answer protocol.Token
	err = c.do(ctx, postOf(protocol.TokensPath, login, http.StatusOK), &answer)
	return answer.Token, err
}
