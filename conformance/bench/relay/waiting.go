package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/vectors"
)

// waiting has every agent hold a long poll, and then wakes them all with one broadcast.
func (b bench) waiting(ctx context.Context, out *report.Report) error {
	log.Printf("%d agents waiting", b.agents)
	r, err := b.startRelay(b.agents + 1)
	if err != nil {
		return err
	}
	defer r.close()
	start := time.Now()
	if err := inParallel(ctx, b.agents, r.openInbox); err != nil {
		return err
	}
	opening := time.Since(start)

	arrivals := make([]time.Time, b.agents)
	group, ctx := errgroup.WithContext(ctx)
	for agent := range b.agents {
		group.Go(func() error { return r.receive(ctx, agent, 1, func([]byte) { arrivals[agent] = time.Now() }) })
	}
	group.Go(func() (err error) {
		start, err = r.broadcastOnceWaiting(ctx, b.agents)
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	latencies := make([]time.Duration, b.agents)
	for agent, at := range arrivals {
		latencies[agent] = at.Sub(start)
	}
	woken, peak := summarize(latencies, time.Since(start)), r.peakMegabytes()
	out.NewTable("Agents waiting at once", "agents", "peak memory, MB", "a broadcast arrives: p50, ms", "p99, ms", "making all inboxes, once, s").
		Add(fmt.Sprint(b.agents), report.Number(peak), milliseconds(woken.p50), milliseconds(woken.p99), report.Number(opening.Seconds()))
	out.Expect(report.AtMost(fmt.Sprint("Peak memory with ", b.agents, " agents waiting"), peak, 1000, " MB"))
	return nil
}

func (r *relayed) broadcastOnceWaiting(ctx context.Context, agents int) (sent time.Time, _ error) {
	secret, err := amf.NewSecret(vectors.TrafficSecret)
	if err != nil {
		return sent, err
	}
	wire, err := amf.Sign(agentOf(agents), amf.Broadcast(), amf.NewHeartbeat(amf.Alive), secret)
	if err != nil {
		return sent, err
	}
	for range 300 {
		time.Sleep(200 * time.Millisecond)
		if page, err := r.metrics(); err != nil {
			return sent, err
		} else if bytes.Contains(page, fmt.Appendf(nil, "\namf_relay_waiting_polls %d\n", agents)) {
			return time.Now(), r.clients[agents].Post(ctx, wire)
		}
	}
	return sent, errors.New("the agents never all waited at once")
}

func (r *relayed) metrics() ([]byte, error) {
	response, err := http.Get(r.url + "/metrics")
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}
