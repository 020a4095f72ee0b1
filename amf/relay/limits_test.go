package relay_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/amfkit/amfkit/amf/relay"
)

// fill posts until the relay refuses, and returns what it accepted.
func (r *testRelay) fill(from, to string) (envelopes [][]byte, ids []string) {
	r.t.Helper()
	for i := range 1000 {
		id := fmt.Sprint(to, i)
		wire := noteOfSize(from, to, id, 24_000)
		if answer := r.post(wire); answer.Status != http.StatusAccepted {
			r.expect(answer, http.StatusServiceUnavailable, "share-full")
			expectEqual(r.t, "10", answer.header.Get("Retry-After"))
			return envelopes, ids
		}
		envelopes, ids = append(envelopes, wire), append(ids, id)
	}
	r.t.Fatal("the relay never refused")
	return nil, nil
}

func TestIdleAgentFillsOnlyItsShare(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{MaxStorage: 2 << 20})
	envelopes, ids := r.fill("ann", "bob")
	if len(ids) < 30 || len(ids) > 50 {
		t.Errorf("the inbox took %d envelopes, but 43 are half the storage", len(ids))
	}
	r = r.restart()
	r.expect(r.post(noteOfSize("cy", "bob", "more", 400_000)), 503, "share-full")
	r.expect(r.post(noteOfSize("ann", "cy", "huge", 2<<20)), 503, "storage-full")
	r.accept(envelopes[0])
	r.expect(r.post(noteOfSize("ann", "bob", ids[0], 400_000)), 409, "id-reused")
	answer := r.post(noteOfSize("ann", "bob", "large", 400_000), note("ann", "bob", "must not overtake", nil), note("ann", "cy", "passes", nil))
	r.expect(answer, http.StatusUnprocessableEntity, "batch")
	expectEqual(t, []int{503, 503, 202}, []int{answer.Results[0].Status, answer.Results[1].Status, answer.Results[2].Status})
	r.accept(note("ann", everyone, "broadcast", nil))
	r.expectInbox("cy", "passes", "broadcast")

	r.expectInbox("bob", append(ids, "broadcast")...)
	check(t, r.SweepAhead(t.Context(), settled))
	eventually(t, "there is room again", func() bool { return r.metric("mail_bytes") == 0 })
	r.accept(noteOfSize("cy", "bob", "more", 400_000))
	expectEqual(t, 0, r.metric("expired_total"))
}

func TestUnreadBroadcastsFillOnlyTheirSendersShare(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{MaxStorage: 2 << 20})
	_, ids := r.fill("ann", everyone)
	r.accept(note("ann", "bob", "direct", nil), note("cy", everyone, "of another", nil))
	r.expectInbox("bob", append(ids, "direct", "of another")...)
	check(t, r.SweepAhead(t.Context(), settled))
	r.expectInbox("cy", ids...)
}

func TestRetentionShowsWhenItBites(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{Retention: time.Hour})
	r.accept(note("ann", "bob", "read", nil), note("ann", "cy", "unread", nil), noteOfSize("ann", "cy", "large", 1<<20))
	r.expectInbox("bob", "read")
	check(t, r.SweepAhead(t.Context(), 50*time.Minute))
	expectEqual(t, 0, r.metric("expired_total"))
	check(t, r.SweepAhead(t.Context(), 61*time.Minute))
	expectEqual(t, 2, r.metric("expired_total"))
	r = r.restart()
	expectEqual(t, 0, r.metric("mail_bytes"))
	r.accept(note("ann", "cy", "later", nil))
	r.expectInbox("cy", "later")
}

func TestRateIsForEachSenderAndRepeatsAreFree(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{Rate: 0.001})
	envelopes, ids := notes("ann", "bob", "", 5)
	r.accept(envelopes[:3]...)
	answer := r.post(envelopes[3:]...)
	r.expect(answer, http.StatusTooManyRequests, "rate")
	if pause := must(time.ParseDuration(answer.header.Get("Retry-After") + "s")); pause < 2900*time.Second || pause > 3000*time.Second {
		t.Errorf("Retry-After is %v, but three envelopes are owed", pause)
	}
	r.accept(note("cy", "bob", "cy's", nil))

	r = r.restart()
	for range 3 {
		r.accept(envelopes[0])
	}
	r.accept(envelopes[3])
	r.expectInbox("bob", ids[0], ids[1], ids[2], "cy's", ids[3])
}

func TestSlowClientsAreCutOff(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{ClientTimeout: time.Second})
	dial := func(text string) net.Conn {
		conn := must(net.Dial("tcp", strings.TrimPrefix(r.url, "http://")))
		t.Cleanup(func() { conn.Close() })
		check(t, conn.SetDeadline(time.Now().Add(patience)))
		must(io.WriteString(conn, text))
		return conn
	}
	const head = "POST /v1/envelopes HTTP/1.1\r\nHost: relay\r\nContent-Length: 100000\r\n"
	inHeader, inBody, trickling := dial(head), dial(head+"\r\n{"), dial(head+"\r\n")
	for err := error(nil); err == nil; time.Sleep(20 * time.Millisecond) {
		if _, err = io.WriteString(trickling, " "); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Error("a trickle is never cut off")
		}
	}
	_, err := io.ReadAll(inHeader)
	check(t, err)
	answer, err := http.ReadResponse(bufio.NewReader(inBody), nil)
	check(t, err)
	defer answer.Body.Close()
	expectEqual(t, http.StatusRequestTimeout, answer.StatusCode)
}

func TestPollMayOutlastTheClientTimeout(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{ClientTimeout: 2 * time.Second})
	bob := r.client("bob")
	expectEqual(t, 0, len(must(bob.Fetch(t.Context(), 1, 3*time.Second))))
}

func TestOpenRefuses(t *testing.T) {
	t.Parallel()
	inUse, keyring := startRelay(t, relay.Config{}).config.DataDir, keyringOf("ann")
	for want, config := range map[string]relay.Config{
		"needs a keyring":        {DataDir: inUse},
		"needs a data directory": {Keyring: keyring},
		"need the URL":           {Keyring: keyring, DataDir: inUse, NATS: relay.NATS{Replicas: 3}},
		"retention must be":      {Keyring: keyring, DataDir: inUse, Retention: time.Minute},
		"above zero":             {Keyring: keyring, DataDir: inUse, Rate: -1},
		"another relay is using": {Keyring: keyring, DataDir: inUse},
	} {
		if _, err := relay.Open(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
