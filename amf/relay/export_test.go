package relay

import (
	"context"
	"time"
)

// SweepAhead sweeps as if the time were later by ahead.
func (r *Relay) SweepAhead(ctx context.Context, ahead time.Duration) error {
	return r.store.Sweep(ctx, ahead)
}
