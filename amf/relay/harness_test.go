package relay_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/amfkit/amfkit/amf/relay"
	"github.com/amfkit/amfkit/amf/relay/client"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

const (
	operatorToken = "the operator's token"
	// patience is how long a test waits for what must happen, on a busy machine.
	patience = 45 * time.Second
	// settled is an age at which a sweep removes acknowledged mail.
	settled = 12 * time.Minute
)

// testRelay runs in the test's process, on a port that the system chose.
type testRelay struct {
	*relay.Relay
	t      *testing.T
	config relay.Config
	url    string
	log    *syncBuffer
	stop   func()
}

// startRelay has the agents ann, bob and cy unless config has a keyring.
func startRelay(t *testing.T, config relay.Config) *testRelay {
	t.Helper()
	r := &testRelay{t: t, log: new(syncBuffer)}
	if config.DataDir == "" {
		config.DataDir = t.TempDir()
	}
	config.Keyring = cmp.Or(config.Keyring, keyringOf("ann", "bob", "cy"))
	config.OperatorToken = operatorToken
	config.Logger = slog.New(slog.NewTextHandler(r.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var err error
	r.Relay, err = relay.Open(t.Context(), config)
	check(t, err)
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	r.config, r.url = config, "http://"+listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- r.Serve(ctx, listener) }()
	r.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
		r.Close()
		if t.Failed() {
			t.Logf("the relay's log:\n%s", r.log)
		}
	})
	t.Cleanup(r.stop)
	return r
}

func (r *testRelay) restart() *testRelay {
	r.stop()
	return startRelay(r.t, r.config)
}

// client does not retry, so that a test sees every refusal.
func (r *testRelay) client(agent string) *client.Client {
	c := must(client.New(client.Config{URL: r.url, Agent: agent, Signer: keyOf(agent), RetryFor: -1, Logger: r.config.Logger}))
	r.t.Cleanup(c.Close)
	return c
}

type response struct {
	protocol.Problem
	header http.Header
	body   []byte
}

// request checks that a refusal is a well-formed problem.
func (r *testRelay) request(method, path, token string, body io.Reader) response {
	r.t.Helper()
	request := must(http.NewRequestWithContext(r.t.Context(), method, r.url+path, body))
	request.Close = true
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	answer, err := http.DefaultClient.Do(request)
	check(r.t, err)
	defer answer.Body.Close()
	got := response{header: answer.Header, body: must(io.ReadAll(answer.Body))}
	if answer.StatusCode >= http.StatusBadRequest {
		check(r.t, json.Unmarshal(got.body, &got.Problem))
		if got.header.Get("Content-Type") != "application/problem+json" || got.Status != answer.StatusCode || got.Detail == "" {
			r.t.Errorf("the refusal %d is no problem+json: %v %s", answer.StatusCode, got.header, got.body)
		}
	}
	got.Status = answer.StatusCode
	return got
}

func (r *testRelay) post(envelopes ...[]byte) response {
	r.t.Helper()
	return r.request(http.MethodPost, protocol.EnvelopesPath, "", bytes.NewReader(bytes.Join(envelopes, []byte("\n"))))
}

func (r *testRelay) accept(envelopes ...[]byte) {
	r.t.Helper()
	r.expect(r.post(envelopes...), http.StatusAccepted, "")
}

func (r *testRelay) expect(got response, status int, reason string) {
	r.t.Helper()
	if got.Status != status || got.Reason != reason {
		r.t.Fatalf("the answer is %d %.300s, want %d with the reason %q", got.Status, got.body, status, reason)
	}
}

func (r *testRelay) login(envelope []byte) response {
	r.t.Helper()
	return r.request(http.MethodPost, protocol.TokensPath, "", bytes.NewReader(envelope))
}

func (r *testRelay) tokenFor(login []byte) string {
	r.t.Helper()
	answer := r.login(login)
	r.expect(answer, http.StatusOK, "")
	return decode[protocol.Token](answer).Token
}

func (r *testRelay) token(agent string) string {
	r.t.Helper()
	return r.tokenFor(loginOf(agent, r.ID(), keyOf(agent)))
}

func (r *testRelay) inbox(token, query string) response {
	r.t.Helper()
	return r.request(http.MethodGet, protocol.InboxPath+query, token, nil)
}

func decode[T any](r response) (value T) {
	if err := json.Unmarshal(r.body, &value); err != nil {
		panic(err)
	}
	return value
}

// take fetches and acknowledges count envelopes, and any that are there beyond them.
func (r *testRelay) take(agent string, count int) (envelopes [][]byte) {
	r.t.Helper()
	c := r.client(agent)
	for {
		wait := time.Duration(0)
		if len(envelopes) < count {
			wait = patience
		}
		deliveries, err := c.Fetch(r.t.Context(), 500, wait)
		check(r.t, err)
		if len(deliveries) == 0 {
			return envelopes
		}
		for _, d := range deliveries {
			envelopes = append(envelopes, d.Wire)
		}
		check(r.t, c.Ack(r.t.Context(), deliveries...))
	}
}

// expectInbox empties an inbox, which must hold just these ids, in this order.
func (r *testRelay) expectInbox(agent string, want ...string) {
	r.t.Helper()
	var got []string
	for _, wire := range r.take(agent, len(want)) {
		got = append(got, idOf(wire))
	}
	expectEqual(r.t, want, got)
}

func expectEqual[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("-want +got:\n%.3000s", diff)
	}
}

// metric returns 0 for one that is absent.
func (r *testRelay) metric(name string) float64 {
	r.t.Helper()
	page := r.request(http.MethodGet, "/metrics", "", nil).body
	match := regexp.MustCompile(`(?m)^amf_relay_` + regexp.QuoteMeta(name) + ` (\S+)$`).FindSubmatch(page)
	if match == nil {
		return 0
	}
	return must(strconv.ParseFloat(string(match[1]), 64))
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v in vain until %s", patience, what)
		}
	}
}

type syncBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *syncBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
