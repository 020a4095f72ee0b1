package store

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var writeFixture = flag.Bool("write-fixture", false, "write the fixture of a new format version")

var (
	ann, bob, cy = BoxOf("ann"), BoxOf("bob"), BoxOf("cy")
	acceptedAt   = time.UnixMilli(1_776_160_800_123).UTC()
	largeText    = strings.Repeat("large ", 100_000)
	blobText     = strings.Repeat("blob ", 100_000)
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectEqual[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%.2000s", diff)
	}
}

func configFor(dir string) Config {
	return Config{
		Dir: dir, AckWait: time.Hour, MaxDeliveries: 1, Retention: 100 * 365 * 24 * time.Hour,
		MaxMailBytes: 1 << 30, MaxBlobBytes: 1 << 30, Logger: slog.New(slog.DiscardHandler),
	}
}

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), configFor(dir))
	check(t, err)
	t.Cleanup(s.Close)
	check(t, s.SetMembers(t.Context(), []Box{ann, bob, cy}))
	return s
}

// post uses an envelope's text as its id too.
func post(t *testing.T, s *Store, from, to Box, texts ...string) {
	t.Helper()
	for _, text := range texts {
		e := &Envelope{Sender: from, Recipient: to, ID: text, Digest: sha256.Sum256([]byte(text)), Wire: []byte(text)}
		check(t, s.Accept(t.Context(), []*Envelope{e}, acceptedAt))
		check(t, e.Refusal)
	}
}

// take acknowledges the next messages of an inbox, which must be these.
func take(t *testing.T, s *Store, box Box, want ...string) {
	t.Helper()
	for _, text := range want {
		deliveries, err := s.Fetch(t.Context(), box, 1, 30*time.Second)
		check(t, err)
		expectEqual(t, 1, len(deliveries))
		wire, err := s.Wire(t.Context(), deliveries[0].Record)
		check(t, err)
		expectEqual(t, text, string(wire))
		expectEqual(t, acceptedAt, deliveries[0].AcceptedAt())
		check(t, s.Acknowledge(t.Context(), box, []string{deliveries[0].Receipt}))
	}
}

// Killing a process cannot show a missing sync, so this checks the settings that cause it.
func TestEmbeddedServer(t *testing.T) {
	s := open(t, t.TempDir())
	if !s.embedded.server.JetStreamConfig().SyncAlways {
		t.Error("the server does not sync before it confirms")
	}
	if address := s.embedded.server.Addr(); address != nil {
		t.Errorf("the server listens on %v", address)
	}
	mail, err := s.info(t.Context(), mailStream, "")
	check(t, err)
	expectEqual(t, maxAgents, mail.Config.MaxConsumers)
}

func TestOpensTheDataOfFormat1(t *testing.T) {
	if *writeFixture {
		writeFixtureFile(t)
	}
	fixture, err := zip.OpenReader("testdata/format-1.zip")
	check(t, err)
	defer fixture.Close()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, fixture))
	s := open(t, dir)

	check(t, s.Requeue(t.Context(), 1))
	take(t, s, bob, "waiting", "broadcast", largeText, "set aside")
	take(t, s, cy, "broadcast")
	blob, err := s.FindBlob(t.Context(), bob, sha256.Sum256([]byte(blobText)))
	check(t, err)
	var content []byte
	for chunk, err := range s.BlobChunks(t.Context(), blob) {
		check(t, err)
		content = append(content, chunk...)
	}
	expectEqual(t, blobText, string(content))

	// Ids and logins expire, so a fixture cannot show that theirs are still understood.
	first, err := s.get(t.Context(), mailStream, query{From: 1})
	check(t, err)
	record, err := parseRecord(first.Subject, first.Data)
	check(t, err)
	expectEqual(t, sha256.Sum256([]byte("acknowledged")), record.digest())
	expectEqual(t, "J97OYVGUebsw7gwm3-ydvQ", (&Envelope{Sender: ann, ID: "acknowledged"}).messageID())
	expectEqual(t, "amf.login.49915e0d7d4b402e3017d010bc1c0e83.4acbc183ebd9419e47c4e6e7b9f5310ee6a4c7ddf50380d18118ca049e3eb98f", loginSubject(string(ann)+"TOKEN"))
}

func writeFixtureFile(t *testing.T) {
	dir := t.TempDir()
	t.Run("writing", func(t *testing.T) {
		s := open(t, dir)
		post(t, s, ann, bob, "acknowledged", "set aside")
		take(t, s, bob, "acknowledged")
		for range 2 {
			deliveries, err := s.Fetch(t.Context(), bob, 1, time.Second)
			check(t, err)
			s.Release(deliveries)
		}
		post(t, s, ann, bob, "waiting")
		post(t, s, ann, "", "broadcast")
		post(t, s, ann, bob, largeText)
		check(t, s.PutBlob(t.Context(), ann, sha256.Sum256([]byte(blobText)), strings.NewReader(blobText), []Box{bob}))
	})
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	check(t, errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close()))
	check(t, os.WriteFile(fmt.Sprintf("testdata/format-%d.zip", FormatVersion), file.Bytes(), 0o600))
}

func TestRefusesAnotherFormat(t *testing.T) {
	dir := t.TempDir()
	t.Run("writing", func(t *testing.T) {
		s := open(t, dir)
		later, err := json.Marshal(identity{Format: FormatVersion + 1})
		check(t, err)
		_, err = s.purge(t.Context(), stateStream, identitySubject, 0)
		check(t, errors.Join(err, s.publish(t.Context(), identitySubject, later)))
	})
	if _, err := Open(t.Context(), configFor(dir)); err == nil || !strings.Contains(err.Error(), "has format 2") {
		t.Errorf("got %v", err)
	}
}
