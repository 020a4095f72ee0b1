//go:build peers

// Command sonicworker times sonic as it decodes envelopes.
package main

import (
	"github.com/amfkit/amfkit/conformance/bench/internal/envelope"
	"github.com/amfkit/amfkit/conformance/bench/internal/peers"
	"github.com/amfkit/amfkit/conformance/bench/internal/worker"
)

func main() {
	worker.Main(map[string]worker.Setup{"decode": worker.DecodePlain[envelope.Plain](peers.Sonic)})
}
