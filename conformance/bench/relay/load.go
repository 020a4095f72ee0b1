package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/vectors"
)

const fetchSize = 1000

// broker carries messages from the sender of each pair to its reader.
type broker interface {
	// send returns once the batch is synced to disk.
	send(ctx context.Context, pair int, batch [][]byte) error
	// receive takes and acknowledges count messages.
	receive(ctx context.Context, pair, count int, arrived func([]byte)) error
	close()
}

// load has senders that each wait for one request before they make the next.
type load struct {
	size                   vectors.Size
	pairs, batch, requests int
}

func (l load) String() string {
	return fmt.Sprintf("%s, %d × %d", l.size, l.pairs, l.batch)
}

// sign gives the recorded payloads of a size fresh envelopes, a list for each pair.
func (l load) sign() ([][][]byte, error) {
	secret, err := amf.NewSecret(vectors.TrafficSecret)
	if err != nil {
		return nil, err
	}
	var payloads []amf.Payload
	for _, wire := range vectors.Traffic(l.size) {
		m, err := amf.Open(wire, secret)
		if err != nil {
			return nil, err
		}
		payloads = append(payloads, m.Payload())
	}
	envelopes := make([][][]byte, l.pairs)
	for pair := range envelopes {
		for i := range l.requests * l.batch {
			wire, err := amf.Sign(agentOf(pair), amf.To(agentOf(pair)), payloads[i%len(payloads)], secret)
			if err != nil {
				return nil, err
			}
			envelopes[pair] = append(envelopes[pair], wire)
		}
	}
	return envelopes, nil
}

type result struct {
	rate     float64
	p50, p99 time.Duration
}

// run times each message from its request to the answer or, with readers, to its
// arrival. Readers check every byte and the order.
func (l load) run(ctx context.Context, b broker, envelopes [][][]byte, withReaders bool) (result, error) {
	count := l.requests * l.batch
	latencies := make([]time.Duration, l.pairs*count)
	start := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	for pair, mine := range envelopes {
		began, times := make([]atomic.Int64, l.requests), latencies[pair*count:]
		finished := func(i int) { times[i] = time.Since(start) - time.Duration(began[i/l.batch].Load()) }
		group.Go(func() error {
			for request := range l.requests {
				began[request].Store(int64(time.Since(start)))
				if err := b.send(ctx, pair, mine[request*l.batch:][:l.batch]); err != nil {
					return err
				}
				for i := 0; i < l.batch && !withReaders; i++ {
					finished(request*l.batch + i)
				}
			}
			return nil
		})
		if withReaders {
			group.Go(func() error { return read(ctx, b, pair, mine[:count], finished) })
		}
	}
	err := group.Wait()
	return summarize(latencies, time.Since(start)), err
}

func read(ctx context.Context, b broker, pair int, want [][]byte, finished func(int)) error {
	next := 0
	err := b.receive(ctx, pair, len(want), func(wire []byte) {
		if next < len(want) && bytes.Equal(wire, want[next]) {
			finished(next)
			next++
		}
	})
	if err == nil && next != len(want) {
		return fmt.Errorf("message %d did not arrive in its place", next)
	}
	return err
}

func summarize(latencies []time.Duration, elapsed time.Duration) result {
	slices.Sort(latencies)
	count := len(latencies)
	return result{rate: float64(count) / elapsed.Seconds(), p50: latencies[count/2], p99: latencies[count*99/100]}
}

func inParallel(ctx context.Context, count int, do func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for i := range count {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}
