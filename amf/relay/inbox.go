package relay

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
	"github.com/amfkit/amfkit/amf/relay/internal/store"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

const defaultInboxMessages = 100

func (r *Relay) readInbox(x *exchange, box store.Box) error {
	limit, err := x.number("max", defaultInboxMessages, 1, protocol.MaxInboxMessages)
	if err != nil {
		return err
	}
	seconds, err := x.number("wait", 0, 0, protocol.MaxInboxWait.Seconds())
	if err != nil {
		return err
	}
	deliveries, err := r.poll(x.Context(), box, int(limit), time.Duration(seconds*float64(time.Second)))
	if err != nil {
		return fmt.Errorf("reading an inbox: %w", err)
	}
	// The token may have ended during the wait.
	if _, err := r.authenticate(x); err != nil {
		r.store.Release(deliveries)
		return err
	}
	if err := r.writeInbox(x, deliveries); err != nil {
		r.store.Release(deliveries)
		return err
	}
	r.metrics.delivered.Add(float64(len(deliveries)))
	return nil
}

func (r *Relay) poll(ctx context.Context, box store.Box, limit int, wait time.Duration) ([]store.Delivery, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.polling, cancel)()
	r.metrics.waiting.Inc()
	defer r.metrics.waiting.Dec()
	return r.store.Fetch(ctx, box, limit, wait)
}

// writeInbox streams a protocol.Inbox, so it holds one large envelope at a time.
func (r *Relay) writeInbox(x *exchange, deliveries []store.Delivery) error {
	const flushSize = 64 << 10
	x.begin(http.StatusOK)
	out := fmt.Appendf(nil, `{"leaseSeconds":%g,"messages":[`, r.config.AckWait.Seconds())
	for i, d := range deliveries {
		wire, err := r.store.Wire(x.Context(), d.Record)
		if err != nil {
			return fmt.Errorf("reading a large envelope: %w", err)
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(out, `{"receipt":"`...), d.Receipt...)
		out = d.AcceptedAt().AppendFormat(append(out, `","acceptedAt":"`...), "2006-01-02T15:04:05.000Z")
		out, _ = jsonrt.AppendQuoted(append(out, `","wire":`...), string(wire)) // what was opened is UTF-8
		if out = append(out, '}'); len(out) >= flushSize {
			if err := x.write(out); err != nil {
				return err
			}
			out = out[:0]
		}
	}
	return x.write(append(out, "]}\n"...))
}

func withReceipts(act func(context.Context, store.Box, []string) error) func(*exchange, store.Box) error {
	const maxReceiptSize = 400
	return func(x *exchange, box store.Box) error {
		body, err := x.readAll(protocol.MaxReceipts * maxReceiptSize)
		if err != nil {
			return err
		}
		var request protocol.Receipts
		if json.Unmarshal(body, &request) != nil || request.Receipts == nil {
			return refuse(http.StatusBadRequest, "malformed", `the body must be {"receipts":[...]}, with strings in the list`)
		}
		if err := act(x.Context(), box, request.Receipts); err != nil {
			return err
		}
		x.begin(http.StatusNoContent)
		return nil
	}
}
