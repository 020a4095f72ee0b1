package client

import (
	"bytes"
	"context"
	"errors"
	"net/http"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

const (
	batchEnvelopes = 1000
	batchBytes     = 4 << 20
)

// Post hands over signed envelopes, in order, and returns nil once the relay has
// made them all durable. Many at once are far faster than one by one.
//
// With several envelopes the error is a [BatchError]. One that is refused for good
// does not hold up the others.
func (c *Client) Post(ctx context.Context, envelopes ...[]byte) error {
	failures := BatchError{}
	for start := 0; start < len(envelopes); {
		b := batch{envelopes: envelopes, failures: failures}
		start = b.fill(start)
		if err := c.retry(ctx, func() error { return b.post(ctx, c.connection) }); err != nil {
			for _, index := range b.pending {
				failures[index] = err
			}
			for ; start < len(envelopes); start++ {
				failures[start] = err
			}
		}
	}
	switch {
	case len(failures) == 0:
		return nil
	case len(envelopes) == 1:
		return failures[0]
	}
	return failures
}

// batch is the envelopes of one request.
type batch struct {
	envelopes [][]byte
	pending   []int
	failures  BatchError
}

// fill takes envelopes from start on, and returns where the next batch begins.
func (b *batch) fill(start int) (end int) {
	size := 0
	for end = start; end < len(b.envelopes) && end-start < batchEnvelopes; end++ {
		envelope := bytes.TrimSpace(b.envelopes[end])
		alone := len(envelope) == 0 || bytes.IndexByte(envelope, '\n') >= 0
		if size += len(envelope); end > start && (alone || size > batchBytes) {
			break
		}
		if b.pending = append(b.pending, end); alone {
			return end + 1
		}
	}
	return end
}

// post leaves pending what is worth another attempt, and then returns why.
func (b *batch) post(ctx context.Context, c *connection) error {
	lines := make([][]byte, len(b.pending))
	for i, index := range b.pending {
		lines[i] = bytes.Trim(b.envelopes[index], " \t\r\n")
	}
	r := postOf(protocol.EnvelopesPath, bytes.Join(lines, []byte("\n")), http.StatusAccepted)
	if len(lines) > 1 {
		r.contentType = "application/jsonl"
	}
	err := c.do(ctx, r, nil)
	refusal, refused := errors.AsType[*Error](err)
	if !refused {
		return err
	}
	var (
		again []int
		cause error
	)
	for i, index := range b.pending {
		verdict := refusal
		if len(refusal.results) == len(b.pending) {
			result := refusal.results[i]
			verdict = &Error{Status: result.Status, Reason: result.Reason, Detail: result.Detail, retryAfter: refusal.retryAfter}
		}
		if verdict.Temporary() {
			again, cause = append(again, index), verdict
		} else if verdict.Status != http.StatusAccepted {
			b.failures[index] = verdict
		}
	}
	b.pending = again
	return cause
}
