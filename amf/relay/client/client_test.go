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

func (s *script) expect(t *testing.T, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, s.requests); diff != "" {
		t.Errorf("requests, -want +got:\n%s", diff)
	}
}

var secret, _ = amf.NewSecret("test secret")

func scripted(t *testing.T, answers ...string) (*client.Client, *script) {
	s := &script{answers: answers}
	c, err := client.New(client.Config{URL: "http://relay.invalid/", Agent: "bob", LoginKey: secret, RelayID: "relay", Transport: s, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	return c, s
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

func TestListenTrustsNoRelayAndOutlastsOutages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		entry := func(receipt, to, from, into string) string {
			wire, err := amf.Sign("ann", amf.To(to), amf.NewEvent(receipt, nil), secret)
			if err != nil {
				t.Fatal(err)
			}
			return fmt.Sprintf(`{"receipt":%q,"acceptedAt":%q,"wire":%q}`, receipt, time.Now().Format(time.RFC3339), strings.Replace(string(wire), from, into, 1))
		}
		inbox := `200 {"messages":[` + entry("forged", "bob", "ann", "cy") + "," + entry("stray", "cy", "", "") + "," + entry("good", "bob", "", "") + "]}"
		c, s := scripted(t, `200 {"token":"old"}`, "stall", "stall", "503", "401", `200 {"token":"new"}`, inbox, "reset", "204")
		receiver, err := amf.NewReceiver(amf.ReceiverConfig{ID: "bob", Keys: secret})
		if err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		amf.HandleRest(receiver, func(context.Context, *amf.Message) (amf.Payload, error) {
			stop()
			return nil, nil
		})
		if err := c.Listen(ctx, receiver); err != nil {
			t.Error(err)
		}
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
