package amf_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/amfkit/amfkit/amf"
)

func post(r *amf.Receiver, body io.Reader) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	r.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/", body))
	return answer
}

func wantProblem(t *testing.T, answer *httptest.ResponseRecorder, status int, reason string) {
	t.Helper()
	var problem struct {
		Status int
		Reason string
	}
	err := json.Unmarshal(answer.Body.Bytes(), &problem)
	if err != nil || answer.Code != status || problem.Status != status || problem.Reason != reason ||
		answer.Header().Get("Content-Type") != "application/problem+json" {
		t.Errorf("got %d %s, want %d %s", answer.Code, answer.Body, status, reason)
	}
	if later := status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable; later != (answer.Header().Get("Retry-After") != "") {
		t.Errorf("%d has the headers %v", status, answer.Header())
	}
}

func TestHTTPAnswers(t *testing.T) {
	var log strings.Builder
	r, _ := withOrders(coderReceiver(amf.ReceiverConfig{Limits: amf.Limits{MaxSize: 1000}, Logger: slog.New(slog.NewTextHandler(&log, nil))}))
	amf.Handle(r, func(_ context.Context, m *amf.Message, e *amf.Event) (amf.Payload, error) {
		switch e.Topic {
		case "fail":
			return nil, errors.New("private detail")
		case "decline":
			return nil, fmt.Errorf("private detail: %w", amf.ErrDeclined)
		case "slow":
			wantProblem(t, post(r, bytes.NewReader(m.Wire())), 503, "running")
		}
		return nil, nil
	})
	event := func(topic string, options ...amf.SignOption) []byte {
		return fromPlanner(t, amf.NewEvent(topic, nil), plannerKey, options...)
	}
	slow, order := event("slow", amf.WithID("m-1")), task(t, `{"item":"bolt","count":1}`).Wire
	for range 2 {
		if answer := post(r, bytes.NewReader(slow)); answer.Code != http.StatusNoContent {
			t.Errorf("got %d %s", answer.Code, answer.Body)
		}
		if answer := post(r, bytes.NewReader(order)); answer.Code != http.StatusOK || mustOpen(t, answer.Body.Bytes(), team).Sender() != "coder" {
			t.Errorf("got %d %s", answer.Code, answer.Body)
		}
	}
	for _, c := range []struct {
		body   []byte
		status int
		reason string
	}{
		{nil, 400, "malformed"},
		{[]byte("{}"), 400, "schema"},
		{must(amf.Sign("private detail", amf.To("coder"), amf.NewEvent("a", nil), secret)), 401, "signature"},
		{event("a", amf.WithSentAt(time.Now().Add(-time.Hour))), 401, "stale"},
		{event("decline"), 403, "declined"},
		{must(amf.Sign("planner", amf.To("tester"), amf.NewEvent("a", nil), plannerKey)), 404, "recipient"},
		{event("other", amf.WithID("m-1")), 409, "id-reused"},
		{event(strings.Repeat("a", 1000)), 413, "malformed"},
		{pulse(t).Wire, 422, "unhandled"},
		{event("fail"), 500, "failed"},
	} {
		for _, body := range []io.Reader{bytes.NewReader(c.body), io.MultiReader(bytes.NewReader(c.body))} { // with a length, and without
			answer := post(r, body)
			if wantProblem(t, answer, c.status, c.reason); strings.Contains(answer.Body.String(), "private") {
				t.Errorf("the client is told too much: %s", answer.Body)
			}
		}
	}
	if !strings.Contains(log.String(), `outcome=failed error="private detail"`) {
		t.Errorf("the handler's error is not in the log: %s", &log)
	}

	answer := httptest.NewRecorder()
	r.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/", nil))
	wantProblem(t, answer, 405, "method")

	full, _ := countingReceiver(amf.ReceiverConfig{Replays: &amf.MemoryReplayStore{MaxBytes: 1}, Logger: slog.New(slog.DiscardHandler)})
	wantProblem(t, post(full, bytes.NewReader(order)), 429, "full")
}
