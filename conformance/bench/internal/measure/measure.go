// Package measure times contenders against each other, in this process or in others.
package measure

import (
	"fmt"
	"math"
	"time"
)

// Contender does one piece of work again and again.
type Contender interface {
	// Round works for at least d.
	Round(d time.Duration) (Sample, error)
	Close() error
}

// Sample is what a round did. One operation handles one input.
type Sample struct {
	Nanoseconds float64 `json:"nanoseconds"`
	Operations  float64 `json:"operations"`
	Bytes       float64 `json:"bytes"`
	Allocations float64 `json:"allocations"`
	Allocated   float64 `json:"allocated"`
}

// Result gives the figures for one operation. They are NaN for a contender that
// did not run, and so is every ratio with them.
type Result struct {
	Nanoseconds, Bytes, Allocations, Allocated float64
}

// Absent is the result of a contender that did not run.
func Absent() Result {
	return Result{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
}

// Rate is in megabytes a second.
func (r Result) Rate() float64 { return r.Bytes / r.Nanoseconds * 1e3 }

// Microseconds is the time of one operation.
func (r Result) Microseconds() float64 { return r.Nanoseconds / 1e3 }

// Plan says how long to measure.
type Plan struct {
	// Each is the time that one contender gets, over all rounds.
	Each   time.Duration
	Rounds int
}

// Interleave lets the contenders take turns, so that a busy spell of the machine
// hits them all, and keeps each one's best round. The first turn only warms up.
func (p Plan) Interleave(contenders []Contender) ([]Result, error) {
	best := make([]Result, len(contenders))
	for round := range p.Rounds + 1 {
		for i, contender := range contenders {
			s, err := contender.Round(p.Each / time.Duration(p.Rounds))
			if err != nil {
				return nil, fmt.Errorf("in round %d: %w", round, err)
			}
			r := Result{s.Nanoseconds / s.Operations, s.Bytes / s.Operations, s.Allocations / s.Operations, s.Allocated / s.Operations}
			if round > 1 {
				r.Nanoseconds = min(r.Nanoseconds, best[i].Nanoseconds)
				r.Allocations = min(r.Allocations, best[i].Allocations)
				r.Allocated = min(r.Allocated, best[i].Allocated)
			}
			best[i] = r
		}
	}
	return best, nil
}

// GeometricMean leaves out NaN, and tells how many values it used.
func GeometricMean(values []float64) (mean float64, used int) {
	var sum float64
	for _, value := range values {
		if !math.IsNaN(value) {
			sum += math.Log(value)
			used++
		}
	}
	return math.Exp(sum / float64(used)), used
}
