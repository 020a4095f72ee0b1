//go:build !race

package amf_test

import (
	"testing"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/vectors"
)

// The race detector empties pools at random, so this cannot run under it.
func TestOpeningASmallEnvelopeAllocatesAtMostFourTimes(t *testing.T) {
	for _, wire := range vectors.Traffic(vectors.Small) {
		if n := testing.AllocsPerRun(20, func() { must(amf.Open(wire, trafficSecret)) }); n > 4 {
			t.Fatalf("%v allocations for %s", n, wire)
		}
	}
}
