package amf_test

import (
	"errors"
	"runtime"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/amfkit/amfkit/amf"
)

func TestAFullStoreRefusesAndForgetsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, _ := countingReceiver(amf.ReceiverConfig{Keys: secret, Replays: &amf.MemoryReplayStore{MaxBytesPerSender: 2 * 128, MaxBytes: 3 * 128}})
		from := func(sender, id string) amf.Delivery {
			return amf.Delivery{Wire: must(amf.Sign(sender, amf.To("coder"), amf.NewHeartbeat(amf.Alive), secret, amf.WithID(id)))}
		}
		for range 2 { // expiry gives all the room back
			wantOutcome(t, r, from("a", "1"), amf.Handled, nil)
			wantOutcome(t, r, from("a", "b2"), amf.Handled, nil)
			wantOutcome(t, r, from("a", "3"), amf.Later, amf.ErrReplayStoreFull)
			wantOutcome(t, r, from("ab", "2"), amf.Handled, nil)
			wantOutcome(t, r, from("c", "1"), amf.Later, amf.ErrReplayStoreFull)
			wantOutcome(t, r, from("a", "1"), amf.Repeated, nil)
			time.Sleep(7 * time.Minute)
		}
	})
}

func TestKeptRepliesCountTowardsTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, ctx := &amf.MemoryReplayStore{MaxBytesPerSender: 1000}, t.Context()
		record := amf.ReplayRecord{Sender: "a", ID: "1", Expires: time.Now().Add(time.Minute)}
		must(store.Begin(ctx, record))
		record.Done, record.Reply = true, make([]byte, 700)
		if err := store.Finish(ctx, record); err != nil {
			t.Fatal(err)
		}
		if store.Clear(ctx, record) == nil {
			t.Error("a record that is done was cleared")
		}
		next := amf.ReplayRecord{Sender: "a", ID: "2"}
		if _, err := store.Begin(ctx, next); !errors.Is(err, amf.ErrReplayStoreFull) {
			t.Errorf("got %v", err)
		}
		time.Sleep(2 * time.Minute)
		if _, err := store.Begin(ctx, next); err != nil {
			t.Errorf("after expiry: %v", err)
		}
	})
}

func TestARecordTakesAboutWhatItCountsAs(t *testing.T) {
	const limit = 8 << 20
	heapSize := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // pools take two collections to empty
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	store, before := &amf.MemoryReplayStore{MaxBytesPerSender: limit}, heapSize()
	record := amf.ReplayRecord{Sender: "planner", Expires: time.Now().Add(time.Hour)}
	for i := range limit / 128 {
		record.ID = strconv.Itoa(i)
		if must(store.Begin(t.Context(), record)) != nil || store.Finish(t.Context(), record) != nil {
			t.Fatalf("record %d was not stored", i)
		}
	}
	if taken := heapSize() - before; taken > limit*5/4 {
		t.Errorf("records that count as %d bytes take %d", limit, taken)
	}
	runtime.KeepAlive(store)
}

func TestAgentsThatShareAStoreEachGetABroadcast(t *testing.T) {
	store := new(amf.MemoryReplayStore)
	for _, c := range []struct {
		receiver string
		seen     bool
	}{{"coder", false}, {"tester", false}, {"coder", true}} {
		earlier := must(store.Begin(t.Context(), amf.ReplayRecord{Receiver: c.receiver, Sender: "planner", ID: "1"}))
		if (earlier != nil) != c.seen {
			t.Errorf("%s: got %+v", c.receiver, earlier)
		}
	}
}
