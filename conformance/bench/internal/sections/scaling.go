package sections

import (
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/bench/internal/envelope"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
	"github.com/amfkit/amfkit/conformance/vectors"
)

var scales = []int{1, 10, 100}

// linearGrowth is how much more a byte may cost at a larger scale. Leaving the
// processor's caches stays within it; quadratic work would cost 100 times more.
const linearGrowth = 3

// pinnedMegabytes is far below what parsing a huge envelope takes.
const pinnedMegabytes = 2

func scaling(s *session.Session, out *report.Report) error {
	t, err := loadTraffic(vectors.Small)
	if err != nil {
		return err
	}
	table := out.NewTable("Cost of one byte", "shape", "work", "kB at 1x", "ns at 1x", "10x", "100x", "growth",
		"bytes allocated at 1x", "10x", "100x", "growth", "MB still held")
	var timeGrowth, memoryGrowth, held []float64
	for _, shape := range envelope.Shapes {
		if !s.Wants(shape.Name) {
			continue
		}
		for _, work := range []string{"open", "sign"} {
			c, err := t.scale(s, shape, work)
			if err != nil {
				return fmt.Errorf("%s: %w", shape.Name, err)
			}
			table.Add(slices.Concat([]string{shape.Name, work, report.Number(c.baseSize / 1e3)},
				c.nanoseconds.cells(), c.allocated.cells(), []string{report.Number(c.held)})...)
			timeGrowth, memoryGrowth = append(timeGrowth, c.nanoseconds.growth()), append(memoryGrowth, c.allocated.growth())
			held = append(held, c.held)
		}
	}
	if held != nil {
		out.Expect(report.AtMost("growth of time a byte up to 100x the size, worst shape", slices.Max(timeGrowth), linearGrowth, "x"))
		out.Expect(report.AtMost("growth of memory a byte up to 100x the size, worst shape", slices.Max(memoryGrowth), linearGrowth, "x"))
		out.Expect(report.AtMost("memory still held after a huge envelope, worst shape", slices.Max(held), pinnedMegabytes, " MB"))
	}
	return nil
}

// perByte is the cost of a byte at each scale.
type perByte []float64

func (p perByte) growth() float64 { return slices.Max(p[1:]) / p[0] }

func (p perByte) cells() (cells []string) {
	for _, cost := range p {
		cells = append(cells, report.Number(cost))
	}
	return append(cells, report.Ratio(p.growth()))
}

// curve is how one piece of work on one shape scales.
type curve struct {
	// baseSize is the bytes at the smallest scale, and held the megabytes after the largest.
	baseSize, held         float64
	nanoseconds, allocated perByte
}

func (t *traffic) scale(s *session.Session, shape envelope.Shape, work string) (c curve, _ error) {
	var entries []session.Entry
	for _, scale := range scales {
		job, err := shapeJob(work, shape.Payload(scale), t.secret)
		if err != nil {
			return c, err
		}
		allocated, held, err := t.memoryOf(job)
		if err != nil {
			return c, err
		}
		c.allocated, c.held = append(c.allocated, allocated/float64(job.Bytes)), math.Round(held/1e5)/10
		entries = append(entries, session.Ours(fmt.Sprint(scale, "x"), job))
	}
	results, err := s.Compare(work+" "+shape.Name, entries...)
	if err != nil {
		return c, err
	}
	for _, r := range results {
		c.nanoseconds = append(c.nanoseconds, r.Nanoseconds/r.Bytes)
	}
	c.baseSize = results[0].Bytes
	return c, nil
}

func shapeJob(work string, payload amf.Raw, secret *amf.Secret) (*measure.Job, error) {
	wire, err := envelope.AsWritten(payload, secret)
	if err != nil {
		return nil, err
	}
	if work == "open" {
		return opening([][]byte{wire}, secret, envelope.ShapeLimits), nil
	}
	return &measure.Job{Inputs: 1, Bytes: len(wire), Do: func(int) error {
		_, err := envelope.SignShape(payload, secret)
		return err
	}}, nil
}

// memoryOf returns the bytes that one pass of job allocates when no pool helps it, and
// those that stay live afterwards, while small envelopes keep the pools in use.
func (t *traffic) memoryOf(job *measure.Job) (allocated, held float64, _ error) {
	small := []*measure.Job{opening(t.wires, t.secret), t.signing((*envelope.Original).SignValues, t.secret)}
	// A sync.Pool is empty after two collections.
	runtime.GC()
	runtime.GC()
	before := liveBytes()
	cold, err := job.Round(0)
	if err != nil {
		return 0, 0, err
	}
	for range 3 {
		for _, job := range small {
			if err := job.Pass(); err != nil {
				return 0, 0, err
			}
		}
		runtime.GC()
	}
	held = max(liveBytes()-before, 0)
	runtime.KeepAlive(job)
	return cold.Allocated, held, nil
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
