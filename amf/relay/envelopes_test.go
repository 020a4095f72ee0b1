package relay_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

// notes returns count envelopes and their ids.
func notes(from, to, prefix string, count int) (envelopes [][]byte, ids []string) {
	for i := range count {
		id := fmt.Sprint(prefix, i)
		envelopes, ids = append(envelopes, note(from, to, id, i)), append(ids, id)
	}
	return envelopes, ids
}

// noteOfSize returns an envelope of exactly size bytes, none of whose chunks are alike.
func noteOfSize(from, to, id string, size int) []byte {
	var text strings.Builder
	room := size - len(note(from, to, id, ""))
	for text.Len() < room {
		fmt.Fprint(&text, text.Len(), " ")
	}
	return note(from, to, id, text.String()[:room], amf.Limits{MaxSize: 2 * size})
}

func indented(wire []byte) []byte {
	var out bytes.Buffer
	if err := json.Indent(&out, wire, "", "\t"); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func TestDeliversTheExactBytes(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	sealKey := must(amf.NewUnsealKey(bytes.Repeat([]byte{7}, 32))).Public()
	want := [][]byte{
		note("ann", "bob", "text", amf.Raw(`"<&> \u2028 \ud83d \u0000 é 😀 \\ \""`)),
		indented(note("ann", "bob", "indented", map[string]any{"list": []any{map[string]any{}}})),
		bytes.Replace(note("ann", "bob", "respelt", 100), []byte(`100}`), []byte(`1.0e2},"unsigned":"\u0041"`), 1),
		note("ann", "bob", "sealed", "for bob alone", amf.SealTo(sealKey)),
		noteOfSize("ann", "bob", "largest", amf.DefaultMaxSize),
	}
	for _, wire := range want {
		r.accept(fmt.Appendf(nil, "\ufeff\r\n%s\r\n\r\n", wire))
	}
	got := r.take("bob", len(want))
	expectEqual(t, len(want), len(got))
	for i := range want {
		if !bytes.Equal(want[i], got[i]) {
			t.Errorf("got %.300s, want %.300s", got[i], want[i])
		}
	}
}

func TestRefusesBeforeStoring(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	good := note("ann", "bob", "good", "text")
	change := func(from, to string) []byte { return bytes.Replace(good, []byte(from), []byte(to), 1) }
	dated := func(offset time.Duration) []byte {
		return note("ann", "bob", offset.String(), nil, amf.WithSentAt(time.Now().Add(offset)))
	}
	for _, test := range []struct {
		body   []byte
		status int
		reason string
	}{
		{nil, 400, "malformed"},
		{good[:50], 400, "malformed"},
		{indented(good)[:50], 400, "malformed"},
		{fmt.Appendf(nil, "{\n  \"cut\": [\n    %s\n", good), 400, "malformed"}, // no batch, although a line is an envelope
		{change(`"text"`, "\"\xff\""), 400, "malformed"},
		{change(`"topic"`, `"subject"`), 400, "schema"},
		{change(`"text"`, `"other"`), 401, "signature"},
		{change(`"ann"`, `"cy"`), 401, "signature"},
		{note("stranger", "bob", "1", nil), 401, "unknown-sender"},
		{dated(-6 * time.Minute), 401, "sent-at"},
		{dated(6 * time.Minute), 401, "sent-at"},
		{note("ann", "nobody", "1", nil), 404, "unknown-recipient"},
		{loginOf("ann", "bob", keyOf("ann")), 400, "login"},
		{noteOfSize("ann", "bob", "large", amf.DefaultMaxSize+1), 413, "too-large"},
		{bytes.Repeat([]byte("{}\n"), protocol.MaxBatchEnvelopes+1), 413, "too-large"},
	} {
		r.expect(r.post(test.body), test.status, test.reason)
	}
	unannounced := io.MultiReader(bytes.NewReader(make([]byte, protocol.MaxBatchBytes+1)))
	r.expect(r.request(http.MethodPost, protocol.EnvelopesPath, "", unannounced), 413, "too-large")
	r.expect(r.request(http.MethodGet, protocol.EnvelopesPath, "", nil), 405, "method")
	r.expect(r.request(http.MethodGet, "/v2", "", nil), 404, "path")
	r.accept(dated(-4*time.Minute), dated(4*time.Minute))
	r.expectInbox("bob", "-4m0s", "4m0s")
	expectEqual(t, 2, r.metric(`refused_total{reason="sent-at"}`))
}

func TestBatchHasAResultForEachLine(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	first := note("ann", "bob", "1", nil)
	answer := r.post([]byte(`{"broken`), first, nil, note("ann", "nobody", "2", nil), first, note("ann", "cy", "1", nil), note("cy", "bob", "1", nil))
	r.expect(answer, http.StatusUnprocessableEntity, "batch")
	statuses := map[int]int{}
	for _, result := range answer.Results {
		statuses[result.Line] = result.Status
	}
	expectEqual(t, map[int]int{1: 400, 2: 202, 4: 404, 5: 202, 6: 409, 7: 202}, statuses)
	r.expectInbox("bob", "1", "1")
	r.expectInbox("cy")
}

func TestBatchAsClientsWriteIt(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	for _, layout := range []string{"%s\n%s\n", "%s\r\n%s\r\n", "\ufeff%s\n\n%s", "\n  %s \n\t%s\n"} {
		envelopes, _ := notes("ann", "bob", layout, 2)
		r.accept(fmt.Appendf(nil, layout, envelopes[0], envelopes[1]))
		expectEqual(t, envelopes, r.take("bob", 2))
	}
}

func TestRepeatAndConflictWithinOneLongBatch(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	envelopes, ids := notes("ann", "bob", "", 40)
	answer := r.post(append(envelopes, envelopes[3], note("ann", "bob", ids[4], "other"))...)
	r.expect(answer, http.StatusUnprocessableEntity, "batch")
	expectEqual(t, []int{202, 409}, []int{answer.Results[40].Status, answer.Results[41].Status})
	r.expectInbox("bob", ids...)
}

func TestLongBatchKeepsItsOrderAroundRepeats(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	envelopes, ids := notes("ann", "bob", "", 2100)
	envelopes[1500] = noteOfSize("ann", "bob", ids[1500], 1<<20)
	r.accept(envelopes[:2050]...)
	answer := r.post(envelopes[2020:]...)
	expectEqual(t, protocol.Accepted{Accepted: 80, Repeats: 30}, decode[protocol.Accepted](answer))
	r.expectInbox("bob", ids...)
}

func TestRepeatsAreKnownAfterAckSweepAndRestart(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	small, large := note("ann", "bob", "small", 1), noteOfSize("ann", "bob", "large", 1<<20)
	batch, ids := notes("ann", "bob", "", 40)
	r.accept(small, large)
	r.accept(batch...)
	r.expectInbox("bob", append([]string{"small", "large"}, ids...)...)
	check(t, r.SweepAhead(t.Context(), 2*protocol.MaxSkew))

	r = r.restart()
	for _, repeat := range [][]byte{small, indented(small), large, batch[7]} {
		expectEqual(t, protocol.Accepted{Accepted: 1, Repeats: 1}, decode[protocol.Accepted](r.post(repeat)))
	}
	r.expect(r.post(note("ann", "bob", "small", 2)), 409, "id-reused")
	r.expect(r.post(note("ann", "cy", "large", 2)), 409, "id-reused")
	r.expect(r.post(noteOfSize("ann", "bob", "small", 1<<20)), 409, "id-reused")
	r.expectInbox("bob")
	r.expectInbox("cy")
}

func TestOneOfRacingContentsWins(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	raceContents(t, r, r)
}

func raceContents(t *testing.T, a, b *testRelay) {
	rivals := [][]byte{note("ann", "bob", "contested", 0), note("ann", "bob", "contested", 1)}
	statuses := make([]int, 60)
	var racing sync.WaitGroup
	for i := range statuses {
		racing.Go(func() { statuses[i] = []*testRelay{a, b}[i/2%2].post(rivals[i%2]).Status })
	}
	racing.Wait()
	delivered := a.take("bob", 1)
	expectEqual(t, 1, len(delivered))
	for i, status := range statuses {
		if won := bytes.Equal(rivals[i%2], delivered[0]); won && status != 202 || !won && status != 409 {
			t.Errorf("request %d got %d, and its content won: %v", i, status, won)
		}
	}
}

func TestBroadcastReachesEveryOtherAgentInOrder(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	r.accept(note("ann", "bob", "1", nil), note("ann", everyone, "2", nil), note("ann", "bob", "3", nil), note("bob", everyone, "4", nil))
	r.expectInbox("bob", "1", "2", "3")
	r.expectInbox("ann", "4")
	check(t, r.SweepAhead(t.Context(), settled))

	r.config.Keyring = keyringOf("ann", "bob", "cy", "newcomer")
	r = r.restart()
	r.accept(note("ann", everyone, "5", nil))
	r.expectInbox("cy", "2", "4", "5")
	r.expectInbox("newcomer", "5")
}

func TestAwkwardIDsReachOnlyTheirOwner(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("x", 5000)
	agents := []string{"*", ">", "a.b", "a.*", "a.>", "a", "A", "a b", "a\r\nPUB x 0", "../a", "é", "e\u0301", "all", long, long[1:] + "y"}
	r := startRelay(t, relay.Config{Keyring: keyringOf(agents...)})
	for i, agent := range agents {
		r.accept(note(agents[(i+1)%len(agents)], agent, "to "+agent, nil))
	}
	for _, agent := range agents {
		r.expectInbox(agent, "to "+agent)
	}
}
