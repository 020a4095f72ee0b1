// Package client connects an agent to an AMF relay. It retries with backoff, logs
// in again when a token ends, and trusts the relay with nothing but the time at
// which a message was accepted. It does not link NATS.
package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/amfkit/amfkit/amf"
)

// DefaultRetryFor applies where a [Config] sets no other time.
const DefaultRetryFor = time.Minute

// Config describes a [Client]. Posting envelopes needs only URL.
type Config struct {
	// URL is the relay's, such as http://127.0.0.1:8480.
	URL string
	// Agent is the id to send and to log in as.
	Agent string
	// Signer signs the messages of [Client.Send].
	Signer amf.Signer
	// LoginKey opens the inbox and blobs. It is an Ed25519 key or the agent's login
	// secret. The default is Signer, if that is an Ed25519 key.
	LoginKey amf.Signer
	// RelayID is what logins are addressed to. The default is the id that the relay
	// claims, so set it if the agent uses relays that do not trust each other.
	RelayID string

	// RetryFor is how long a request is repeated while it fails for a passing
	// reason. With a negative time it is made once.
	RetryFor time.Duration
	// TLS, if set, replaces the system's roots or adds a certificate.
	TLS *tls.Config
	// Transport, if set, makes the requests, and TLS is then unused.
	Transport http.RoundTripper
	// Logger is told what [Client.Listen] cannot return. The default is [slog.Default].
	Logger *slog.Logger
}

// Client acts for one agent. It is safe for concurrent use.
type Client struct {
	config Config
	*connection
	session session
}

// New returns a client. It makes no request yet.
func New(config Config) (*Client, error) {
	if key, ok := config.Signer.(*amf.PrivateKey); ok && config.LoginKey == nil {
		config.LoginKey = key
	}
	config.Logger = cmp.Or(config.Logger, slog.Default())
	connection, err := connect(config)
	if err != nil {
		return nil, err
	}
	return &Client{config: config, connection: connection, session: session{turn: make(chan struct{}, 1)}}, nil
}

// Close ends the connections that are kept for reuse.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Send signs a message and posts it. It returns the envelope also if posting
// failed: posting those bytes again cannot deliver the message twice.
func (c *Client) Send(ctx context.Context, to amf.Recipient, payload amf.Payload, options ...amf.SignOption) ([]byte, error) {
	if c.config.Agent == "" || c.config.Signer == nil {
		return nil, errors.New("relay client: sending needs an Agent and a Signer")
	}
	wire, err := amf.Sign(c.config.Agent, to, payload, c.config.Signer, options...)
	if err != nil {
		return nil, err
	}
	return wire, c.Post(ctx, wire)
}
