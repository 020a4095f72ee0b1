package relay

import (
	"fmt"
	"net/http"
	"time"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
	"github.com/amfkit/amfkit/amf/relay/internal/store"
)

// submission is one line of a request, on its way to a verdict.
type submission struct {
	store.Envelope
	line    int
	sender  *agent
	refused *refusal
}

func (r *Relay) postEnvelopes(x *exchange) error {
	body, err := x.readAll(protocol.MaxBatchBytes)
	if err != nil {
		return err
	}
	lines, err := splitEnvelopes(body)
	if err != nil {
		return err
	}
	// Recipients judge age and key expiry at acceptedAt, so it is this very instant.
	now := time.Now().Truncate(time.Millisecond)
	directory := r.directory.Load()
	submissions := make([]submission, len(lines))
	for i, line := range lines {
		if err := x.Context().Err(); err != nil {
			return err
		}
		submissions[i].line = line.number
		submissions[i].refused = submissions[i].verify(line.text, directory, now)
	}
	admitted := admit(submissions, now)
	err = r.store.Accept(x.Context(), admitted, now)
	settle(submissions, err != nil)
	if err != nil {
		return fmt.Errorf("storing envelopes: %w", err)
	}
	return r.report(x, submissions)
}

func (s *submission) verify(wire []byte, d *directory, now time.Time) *refusal {
	m, refused := openFresh(wire, d.keyring, now)
	if refused != nil {
		return refused
	}
	if isLogin(m) {
		return refuse(http.StatusBadRequest, "login", "a login is never delivered; post it to "+protocol.TokensPath)
	}
	s.sender = d.agents[m.Sender()]
	s.Envelope = store.Envelope{Sender: s.sender.box, ID: m.ID(), Digest: m.Digest(), Wire: wire}
	if m.IsBroadcast() {
		return nil
	}
	recipient := d.agents[m.Recipient()]
	if recipient == nil {
		return refuse(http.StatusNotFound, "unknown-recipient", "the recipient is not in the relay's keyring")
	}
	s.Recipient = recipient.box
	return nil
}

// admit lets all of a sender's envelopes through or none, which keeps their order.
func admit(submissions []submission, now time.Time) []*store.Envelope {
	counts := map[*agent]int{}
	for i := range submissions {
		if s := &submissions[i]; s.refused == nil {
			counts[s.sender]++
		}
	}
	limited := make(map[*agent]*refusal, len(counts))
	for sender, count := range counts {
		limited[sender] = sender.posts.take(count, now)
	}
	admitted := make([]*store.Envelope, 0, len(submissions))
	for i := range submissions {
		if s := &submissions[i]; s.refused == nil {
			if s.refused = limited[s.sender]; s.refused == nil {
				admitted = append(admitted, &s.Envelope)
			}
		}
	}
	return admitted
}

// settle takes over the store's verdicts, and refunds what was not stored.
func settle(submissions []submission, failed bool) {
	for i := range submissions {
		s := &submissions[i]
		if s.refused == nil && (failed || s.Repeat || s.Refusal != nil) {
			s.sender.posts.refund()
		}
		if s.Refusal != nil {
			s.refused, _ = asRefusal(s.Refusal)
		}
	}
}

func (r *Relay) report(x *exchange, submissions []submission) error {
	var accepted protocol.Accepted
	for i := range submissions {
		if s := &submissions[i]; s.refused != nil {
			r.metrics.refused.WithLabelValues(s.refused.reason).Inc()
		} else if accepted.Accepted++; s.Repeat {
			accepted.Repeats++
		}
	}
	r.metrics.accepted.Add(float64(accepted.Accepted - accepted.Repeats))
	r.metrics.repeats.Add(float64(accepted.Repeats))
	switch {
	case accepted.Accepted == len(submissions):
		return x.answer(http.StatusAccepted, accepted)
	case len(submissions) == 1:
		return submissions[0].refused
	}
	return refuseBatch(submissions, len(submissions)-accepted.Accepted)
}

// refuseBatch answers 422, unless every line is only told to come back later.
func refuseBatch(submissions []submission, refusals int) *refusal {
	batch := refuse(http.StatusUnprocessableEntity, "batch", fmt.Sprintf("%d of %d envelopes were refused", refusals, len(submissions)))
	allLater := true
	for i := range submissions {
		s := &submissions[i]
		result := protocol.Result{Line: s.line, Status: http.StatusAccepted}
		if s.refused != nil {
			result.Status, result.Reason, result.Detail = s.refused.status, s.refused.reason, s.refused.detail
			batch.retryAfter = max(batch.retryAfter, s.refused.retryAfter)
		}
		allLater = allLater && s.refused != nil && s.refused.retryAfter > 0
		batch.results = append(batch.results, result)
	}
	if allLater {
		first := submissions[0].refused
		batch.status, batch.reason, batch.detail = first.status, first.reason, first.detail
	}
	return batch
}
