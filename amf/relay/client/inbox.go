package client

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

// Delivery is an envelope from the inbox that is NOT yet verified: pass it to an
// [amf.Receiver]. It comes again unless it is acknowledged within Lease.
type Delivery struct {
	amf.Delivery
	Lease   time.Duration
	receipt string
}

// Fetch returns up to limit deliveries, and waits at most for wait until there is
// one. [Client.Listen] does this and all that follows.
func (c *Client) Fetch(ctx context.Context, limit int, wait time.Duration) (deliveries []Delivery, err error) {
	err = c.retry(ctx, func() error {
		deliveries, err = c.fetchOnce(ctx, limit, wait)
		return err
	})
	return deliveries, err
}

func (c *Client) fetchOnce(ctx context.Context, limit int, wait time.Duration) ([]Delivery, error) {
	path := fmt.Sprintf("%s?max=%d&wait=%.3f", protocol.InboxPath, limit, wait.Seconds())
	var inbox protocol.Inbox
	if err := c.callOnce(ctx, request{method: http.MethodGet, path: path, wait: wait, status: http.StatusOK}, &inbox); err != nil {
		return nil, err
	}
	lease := time.Duration(inbox.LeaseSeconds * float64(time.Second))
	reply := func(ctx context.Context, wire []byte) error { return c.Post(ctx, wire) }
	deliveries := make([]Delivery, len(inbox.Messages))
	for i, m := range inbox.Messages {
		deliveries[i] = Delivery{amf.Delivery{Wire: []byte(m.Wire), AcceptedAt: m.AcceptedAt, SendReply: reply}, lease, m.Receipt}
	}
	return deliveries, nil
}

// Ack tells the relay that deliveries were handled.
func (c *Client) Ack(ctx context.Context, deliveries ...Delivery) error {
	return c.postReceipts(ctx, protocol.AcksPath, deliveries)
}

// Extend starts the leases of deliveries anew.
func (c *Client) Extend(ctx context.Context, deliveries ...Delivery) error {
	return c.postReceipts(ctx, protocol.LeasesPath, deliveries)
}

func (c *Client) postReceipts(ctx context.Context, path string, deliveries []Delivery) error {
	for some := range slices.Chunk(deliveries, protocol.MaxReceipts) {
		receipts := make([]string, len(some))
		for i, d := range some {
			receipts[i] = d.receipt
		}
		body, err := json.Marshal(protocol.Receipts{Receipts: receipts})
		if err != nil {
			return err
		}
		if err := c.call(ctx, postOf(path, body, http.StatusNoContent), nil); err != nil {
			return err
		}
	}
	return nil
}
