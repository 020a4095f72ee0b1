package relay_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay"
	"github.com/amfkit/amfkit/amf/relay/client"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

func TestNothingAcceptedIsLostWithTheLeader(t *testing.T) {
	t.Parallel()
	nodes, url := startCluster(t)
	config := relay.Config{NATS: relay.NATS{URL: url}, Keyring: keyringOf(loadAgents...), AckWait: 2 * time.Second, MaxDeliveries: 1000}
	a, b := startRelay(t, config), startRelay(t, config)
	early := note("single", "batch", "early", nil)
	a.accept(early)
	load := startLoad(t, func(agent string) *client.Client {
		r := a
		if agent == "batch" || agent == "large" || agent == "latecomer" {
			r = b
		}
		return must(client.New(client.Config{URL: r.url, Agent: agent, Signer: keyOf(agent), RetryFor: patience}))
	})
	for range 10 {
		load.awaitProgress(len(loadSenders))
	}
	js, leader := connectJetStream(t, url), ""
	eventually(t, "the mail has a leader", func() bool {
		if mail, err := js.Stream(t.Context(), "AMF_MAIL"); err == nil {
			leader = mail.CachedInfo().Cluster.Leader
		}
		return leader != ""
	})
	nodes[leader].kill()
	for range 10 {
		load.awaitProgress(len(loadSenders))
	}
	load.finish()
	expectEqual(t, protocol.Accepted{Accepted: 1, Repeats: 1}, decode[protocol.Accepted](b.post(early)))
}

func TestRelaysOnAClusterActAsOne(t *testing.T) {
	t.Parallel()
	_, url := startCluster(t)
	config := relay.Config{NATS: relay.NATS{URL: url}}
	a, b := startRelay(t, config), startRelay(t, config)
	want := protocol.Health{Status: "ok", ID: a.ID(), Durability: "cluster", Replicas: 3, Format: 1}
	expectEqual(t, want, decode[protocol.Health](b.request(http.MethodGet, protocol.HealthPath, "", nil)))

	raceContents(t, a, b)
	token := raceLogin(t, loginOf("bob", a.ID(), keyOf("bob")), a, b)
	envelopes, ids := notes("ann", "bob", "", 100)
	envelopes[50] = noteOfSize("ann", "bob", ids[50], 2<<20)
	a.accept(envelopes[:60]...)
	expectEqual(t, protocol.Accepted{Accepted: 100, Repeats: 60}, decode[protocol.Accepted](b.post(envelopes...)))
	receipt := decode[protocol.Inbox](a.inbox(token, "?max=1&wait=30")).Messages[0].Receipt
	b.expect(b.postReceipts(protocol.AcksPath, token, receipt), http.StatusNoContent, "")

	content := randomBytes(1, 2<<20)
	b.expectBlob("bob", a.attach("ann", content, "bob"), content)

	expectBoundedAnswers(t, b)

	// A sweep leaves both what is unread and what only some have read.
	a.accept(note("ann", everyone, "broadcast", nil))
	check(t, a.SweepAhead(t.Context(), settled))
	b.expectInbox("bob", append(ids[1:], "broadcast")...)
	check(t, b.SweepAhead(t.Context(), settled))
	a.expectInbox("cy", "broadcast")
}

func TestAPullThatNothingAnswersIsTriedAgain(t *testing.T) {
	t.Parallel()
	node := startNode(t, "alone", "")
	r := startRelay(t, relay.Config{NATS: relay.NATS{URL: node.address}})
	r.expectInbox("bob")
	mail := must(connectJetStream(t, node.address).Stream(t.Context(), "AMF_MAIL"))
	for name := range mail.ConsumerNames(t.Context()).Name() {
		check(t, mail.DeleteConsumer(t.Context(), name))
	}
	r.accept(note("ann", "bob", "1", nil))
	answer := r.inbox(r.token("bob"), "?wait=30")
	r.expect(answer, http.StatusOK, "")
	expectEqual(t, 1, len(decode[protocol.Inbox](answer).Messages))
}

func TestLargestEnvelopePassesASmallMessageLimit(t *testing.T) {
	t.Parallel()
	node := startNode(t, "alone", "max_payload: 16KB")
	r := startRelay(t, relay.Config{NATS: relay.NATS{URL: node.address}})
	wire, content := noteOfSize("ann", "bob", "largest", amf.DefaultMaxSize), randomBytes(1, 100_000)
	r.accept(wire)
	if got := r.take("bob", 1); len(got) != 1 || !bytes.Equal(got[0], wire) {
		t.Error("the envelope did not arrive as it was sent")
	}
	r.expectBlob("bob", r.attach("ann", content, "bob"), content)
}

func TestNATSCredentials(t *testing.T) {
	t.Parallel()
	user := must(nkeys.CreateUser())
	seedFile := filepath.Join(t.TempDir(), "user.nk")
	check(t, os.WriteFile(seedFile, must(user.Seed()), 0o600))
	node := startNode(t, "alone", fmt.Sprintf(`authorization { users: [{user: relay, password: right}, {nkey: %s}] }`, must(user.PublicKey())))
	startRelay(t, relay.Config{NATS: relay.NATS{URL: "nats://relay:right@" + node.address}}).accept(note("ann", "bob", "1", nil))
	startRelay(t, relay.Config{NATS: relay.NATS{URL: node.address, User: "relay", Password: "right"}}).accept(note("ann", "bob", "2", nil))
	startRelay(t, relay.Config{NATS: relay.NATS{URL: node.address, NKeyFile: seedFile}}).expectInbox("bob", "1", "2")
	_, err := relay.Open(t.Context(), relay.Config{Keyring: keyringOf(), NATS: relay.NATS{URL: "nats://relay:mistaken@" + node.address}})
	if err == nil || !strings.Contains(err.Error(), "Authorization Violation") || strings.Contains(err.Error(), "mistaken") {
		t.Errorf("a wrong password gives %v", err)
	}
}

func TestNATSToken(t *testing.T) {
	t.Parallel()
	node := startNode(t, "alone", `authorization { token: right }`)
	startRelay(t, relay.Config{NATS: relay.NATS{URL: "nats://right@" + node.address}}).accept(note("ann", "bob", "1", nil))
	startRelay(t, relay.Config{NATS: relay.NATS{URL: node.address, Token: "right"}}).expectInbox("bob", "1")
	for want, config := range map[string]relay.NATS{
		"Authorization Violation": {URL: node.address, Token: "mistaken"},
		"percent-encode":          {URL: "nats://relay:mistaken%@" + node.address},
		"not a URL":               {URL: "nats://relay:mistaken/@" + node.address},
	} {
		_, err := relay.Open(t.Context(), relay.Config{Keyring: keyringOf(), NATS: config})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "mistaken") {
			t.Errorf("got %v, want %q and no secret", err, want)
		}
	}
}

func TestRefusesStreamsThatCouldLoseMail(t *testing.T) {
	t.Parallel()
	node := startNode(t, "alone", "")
	r := startRelay(t, relay.Config{NATS: relay.NATS{URL: node.address}})
	r.stop()
	js := connectJetStream(t, node.address)
	original := must(js.Stream(t.Context(), "AMF_MAIL")).CachedInfo().Config
	for want, change := range map[string]func(*jetstream.StreamConfig){
		"is kept in memory": func(c *jetstream.StreamConfig) { c.Storage = jetstream.MemoryStorage },
		"before it writes": func(c *jetstream.StreamConfig) {
			c.PersistMode, c.AllowAtomicPublish = jetstream.AsyncPersistMode, false
		},
		"retention policy": func(c *jetstream.StreamConfig) { c.Retention = jetstream.InterestPolicy },
		"may discard":      func(c *jetstream.StreamConfig) { c.Discard = jetstream.DiscardOld },
		"maximum age":      func(c *jetstream.StreamConfig) { c.MaxAge = time.Hour },
		"duplicate window": func(c *jetstream.StreamConfig) { c.Duplicates = 2 * time.Minute },
	} {
		changed := original
		change(&changed)
		check(t, js.DeleteStream(t.Context(), changed.Name))
		must(js.CreateStream(t.Context(), changed))
		if _, err := relay.Open(t.Context(), r.config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRefusesWhileNATSIsAway(t *testing.T) {
	t.Parallel()
	node := startNode(t, "alone", "")
	r := startRelay(t, relay.Config{NATS: relay.NATS{URL: node.address}})
	token := r.token("bob")
	node.kill()
	answer := r.post(note("ann", "bob", "1", nil))
	r.expect(answer, 503, "unavailable")
	expectEqual(t, "1", answer.header.Get("Retry-After"))
	r.expect(r.inbox(token, ""), 503, "unavailable")
	r.expect(r.request(http.MethodGet, protocol.HealthPath, "", nil), 503, "unavailable")
}
