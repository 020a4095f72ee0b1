package relay

import (
	"net/http"
	"sync"
	"time"
)

// burstSeconds is how much of its rate an idle agent saves up.
const burstSeconds = 2

// allowance is a token bucket that takes refunds, which x/time/rate does not once
// a token is used. Without them, whoever had one of an agent's envelopes could
// use up its rate by repeating it.
type allowance struct {
	rate float64

	mu      sync.Mutex
	owed    float64
	updated time.Time
}

// take lets the whole of count through if there is room for one, so that a batch
// of any size can pass. The debt delays the next.
func (a *allowance) take(count int, now time.Time) *refusal {
	a.mu.Lock()
	defer a.mu.Unlock()
	if now.After(a.updated) {
		a.owed, a.updated = max(0, a.owed-now.Sub(a.updated).Seconds()*a.rate), now
	}
	if excess := a.owed + 1 - max(1, burstSeconds*a.rate); excess > 0 {
		pause := time.Duration(excess / a.rate * float64(time.Second))
		return refuse(http.StatusTooManyRequests, "rate", "the sender is above its rate").after(max(pause, time.Second))
	}
	a.owed += float64(count)
	return nil
}

func (a *allowance) refund() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.owed = max(0, a.owed-1)
}
