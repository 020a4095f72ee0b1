package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/vectors"
)

var loads = []load{
	{vectors.Small, 1, 1, 1000},
	{vectors.Small, 64, 1, 50},
	{vectors.Small, 4, 100, 25},
	{vectors.Small, 4, 1000, 10},
	{vectors.Medium, 4, 100, 25},
}

// The contenders, in the order in which a round runs them.
const (
	relay = iota
	bareAtomic
	barePipelined
	contenders
)

func (b bench) start(ctx context.Context, contender, pairs int) (broker, error) {
	if contender == relay {
		return b.startRelayed(ctx, pairs)
	}
	return b.startBare(ctx, pairs, contender == bareAtomic)
}

func (b bench) throughput(ctx context.Context, out *report.Report) error {
	for _, withReaders := range []bool{false, true} {
		title := "Accepted"
		if withReaders {
			title = "Accepted, delivered and acknowledged"
		}
		table := out.NewTable(title, "size, senders × batch", "relay, /s", "p50, ms", "p99, ms", "JetStream, /s", "p50, ms", "p99, ms", "ratio", "without atomic batches, /s")
		for _, l := range loads {
			log.Printf("%s: %v", title, l)
			l.requests = max(1, int(float64(l.requests)*b.scale))
			found, err := b.race(ctx, l, withReaders)
			if err != nil {
				return fmt.Errorf("%v: %w", l, err)
			}
			best := slices.MaxFunc(found[bareAtomic:], byRate)
			ratio := found[relay].rate / best.rate
			table.Add(slices.Concat([]string{l.String()}, found[relay].cells(), best.cells(), []string{report.Ratio(ratio), report.Number(found[barePipelined].rate)})...)
			if l.batch > 1 {
				out.Expect(report.Speedup(fmt.Sprintf("%s: %v", title, l), ratio, 0.7, 0))
			}
		}
	}
	return nil
}

// race returns each contender's median round. Every round has a new server.
func (b bench) race(ctx context.Context, l load, withReaders bool) ([]result, error) {
	rounds := make([][]result, contenders)
	for range b.rounds {
		envelopes, err := l.sign()
		if err != nil {
			return nil, err
		}
		for contender := range contenders {
			if contender == bareAtomic && l.batch == 1 {
				continue
			}
			server, err := b.start(ctx, contender, l.pairs)
			if err != nil {
				return nil, err
			}
			l := l
			if contender == barePipelined && l.batch > 1 {
				l.requests = max(1, l.requests/10) // it syncs each message, and would take most of the run
			}
			found, err := l.run(ctx, server, envelopes, withReaders)
			if server.close(); err != nil {
				return nil, err
			}
			rounds[contender] = append(rounds[contender], found)
		}
	}
	medians := make([]result, contenders)
	for contender, found := range rounds {
		if slices.SortFunc(found, byRate); len(found) > 0 {
			medians[contender] = found[len(found)/2]
		}
	}
	return medians, nil
}

func byRate(a, b result) int { return cmp.Compare(a.rate, b.rate) }

func (r result) cells() []string {
	return []string{report.Number(r.rate), milliseconds(r.p50), milliseconds(r.p99)}
}

func milliseconds(d time.Duration) string { return report.Number(d.Seconds() * 1000) }
