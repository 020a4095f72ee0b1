package client_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/client"
)

// These tests give the client faults that a real relay does not make on request.
// Package relay tests it against a real one.

// script answers requests in turn, with "STATUS BODY", "stall" or "reset", and then stalls.
type script struct {
	answers []string

	mu       sync.Mutex
	requests []string
}

func (s *script) RoundTrip(request *http.Request) (*http.Response, error) {
	line := request.URL.Path + " " + strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")
	if request.Body != nil {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return nil, err
		}
		if request.URL.Path != "/v1/tokens" {
			line += string(body)
		}
	}
	answer := s.next(strings.TrimSpace(line))
	switch answer {
	case "stall":
		<-request.Context().Done()
		return nil, context.Cause(request.Context())
	case "reset":
		return nil, errors.New("connection reset")
	}
	recorder := httptest.NewRecorder()
	recorder.Header().Set("Location", "/elsewhere")
	if _, err := fmt.Sscan(answer, &recorder.Code); err != nil {
		return nil, err
	}
	if recorder.Code == http.StatusTooManyRequests {
		recorder.Header().Set("Retry-After", "20")
	}
	recorder.Body.WriteString(answer[3:])
	return recorder.Result(), nil
}

func (s *script) next(request string) (answer string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.requests = append(s.requests, request); len(s.requests) > len(s.answers) {
		return "stall"
	}
	return s.answers[len(s.requests)-1]
}

func (s *script) seen() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

func (s *script) expect(t *testing.T, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, s.seen()); diff != "" {
		t.Errorf("requests, -want +got:\n%s", diff)
	}
}

var secret, _ = amf.NewSecret("test secret")

func scripted(t *testing.T, answers ...string) (*client.Client, *script) {
	s := &script{answers: answers}
	return clientOver(t, s), s
}

func clientOver(t *testing.T, transport http.RoundTripper) *client.Client {
	c, err := client.New(client.Config{URL: "http://relay.invalid/", Agent: "bob", LoginKey: secret, RelayID: "relay", Transport: transport, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestPostRetriesOnlyWhatMayPassLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, s := scripted(t, "reset", "502 <html>", "stall",
			`422 {"results":[{"status":202},{"status":503},{"status":404,"detail":"no such\u001b agent"},{"status":429}]}`, "429", "202")
		start := time.Now()
		err := c.Post(t.Context(), []byte("a"), []byte("b"), []byte("c\n"), []byte("d"))
		if want := "1 envelopes were not accepted; the first, at index 2: the relay answered 404: no such  agent"; err == nil || err.Error() != want {
			t.Errorf("got %v", err)
		}
		const all, rest = "/v1/envelopes a\nb\nc\nd", "/v1/envelopes b\nd"
		s.expect(t, all, all, all, all, rest, rest)
		if took := time.Since(start); took < 50*time.Second {
			t.Errorf("a stall and Retry-After took only %v", took)
		}
	})
}

func TestPostGivesUp(t *testing.T) {
	for _, answers := range [][]string{{"200 a web page"}, {"307"}, {"401"}, {"429", "429", "429"}} {
		synctest.Test(t, func(t *testing.T) {
			c, s := scripted(t, answers...)
			refusal, ok := errors.AsType[*client.Error](c.Post(t.Context(), []byte("a")))
			if !ok || fmt.Sprint(refusal.Status) != answers[0][:3] || len(s.requests) != len(answers) {
				t.Errorf("%v: got %v after %d requests", answers, refusal, len(s.requests))
			}
		})
	}
}

// entry is a message from ann, as an inbox lists it.
func entry(t *testing.T, receipt, to string) string {
	wire, err := amf.Sign("ann", amf.To(to), amf.NewEvent(receipt, nil), secret)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf(`{"receipt":%q,"acceptedAt":%q,"wire":%q}`, receipt, time.Now().Format(time.RFC3339), wire)
}

func listen(ctx context.Context, t *testing.T, c *client.Client, handle func()) {
	receiver, err := c.NewReceiver(amf.ReceiverConfig{Keys: secret})
	if err == nil {
		amf.HandleRest(receiver, func(context.Context, *amf.Message) (amf.Payload, error) {
			handle()
			return nil, nil
		})
		err = c.Listen(ctx, receiver)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestListenTrustsNoRelayAndOutlastsOutages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		forged := strings.Replace(entry(t, "forged", "bob"), `\"ann\"`, `\"cy\"`, 1)
		inbox := `200 {"messages":[` + forged + "," + entry(t, "stray", "cy") + "," + entry(t, "good", "bob") + "]}"
		c, s := scripted(t, `200 {"token":"old"}`, "stall", "stall", "503", "401", `200 {"token":"new"}`, inbox, "reset", "204")
		ctx, stop := context.WithCancel(t.Context())
		listen(ctx, t, c, stop)
		const old, ack = "/v1/inbox old", `/v1/acks new{"receipts":["good"]}`
		s.expect(t, "/v1/tokens", old, old, old, old, "/v1/tokens", "/v1/inbox new", ack, ack)
	})
}

type brokenFile struct{ io.Reader }

func (f brokenFile) ReadAt(buffer []byte, _ int64) (int, error) { return f.Read(buffer) }

func TestUnreadableContentIsNotRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, _ := scripted(t, `200 {"token":"t"}`)
		fault, start := errors.New("bad sector"), time.Now()
		err := c.Blobs().Put(t.Context(), amf.BlobDigest{}, io.NewSectionReader(brokenFile{iotest.ErrReader(fault)}, 0, 10), nil)
		if !errors.Is(err, fault) || time.Since(start) > 0 {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
	})
}

func TestRetryTimeBeginsAtTheFirstFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, _ := scripted(t, `200 {"token":"t"}`, "stall", `200 {"messages":[{"receipt":"r"}]}`)
		if deliveries, err := c.Fetch(t.Context(), 1, client.DefaultRetryFor); len(deliveries) != 1 {
			t.Errorf("after a long poll that broke: %v", err)
		}
	})
}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func TestListenFetchesButDoesNotHandleDuringAnAcknowledgement(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		inbox := func(name string) string { return `200 {"leaseSeconds":9,"messages":[` + entry(t, name, "bob") + "]}" }
		reads, leases := &script{answers: []string{`200 {"token":"t"}`, inbox("1"), inbox("2")}}, &script{answers: []string{"204", "204"}}
		acks, slowAck := &script{answers: []string{"204", "204"}}, make(chan struct{})
		c := clientOver(t, transportFunc(func(request *http.Request) (*http.Response, error) {
			switch request.URL.Path {
			case "/v1/acks":
				<-slowAck
				return acks.RoundTrip(request)
			case "/v1/leases":
				return leases.RoundTrip(request)
			}
			return reads.RoundTrip(request)
		}))
		handled := make(chan struct{}, 2)
		ctx, stop := context.WithCancel(t.Context())
		var listening sync.WaitGroup
		listening.Go(func() { listen(ctx, t, c, func() { handled <- struct{}{} }) })

		time.Sleep(4 * time.Second)
		if len(handled) != 1 || len(leases.seen()) != 2 {
			t.Errorf("%d were handled, and the leases are %q", len(handled), leases.seen())
		}
		close(slowAck)
		time.Sleep(4 * time.Second)
		stop()
		listening.Wait()
		acks.expect(t, `/v1/acks t{"receipts":["1"]}`, `/v1/acks t{"receipts":["2"]}`)
		if len(leases.seen()) != 2 {
			t.Errorf("leases went on after the acknowledgements: %q", leases.seen())
		}
	})
}
