package client

import (
	"context"
	"fmt"
	"iter"
	"net/http"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

// SetAside describes a message that an agent kept failing to acknowledge.
type SetAside = protocol.SetAside

// Operator manages the messages that a relay has set aside.
type Operator struct {
	connection *connection
	token      string
}

// Operator makes requests with the operator's token, not as an agent. It does not retry them.
func (c *Client) Operator(token string) *Operator { return &Operator{c.connection, token} }

// List yields the messages, the one that was set aside first at the front.
func (o *Operator) List(ctx context.Context) iter.Seq2[SetAside, error] {
	return func(yield func(SetAside, error) bool) {
		for after, more := uint64(0), true; more; {
			var page protocol.SetAsidePage
			if err := o.do(ctx, http.MethodGet, fmt.Sprintf("?after=%d", after), http.StatusOK, &page); err != nil {
				yield(SetAside{}, err)
				return
			}
			for _, message := range page.Messages {
				if after = message.Number; !yield(message, nil) {
					return
				}
			}
			more = len(page.Messages) > 0
		}
	}
}

// Requeue puts a message at the end of the inbox that it failed in.
func (o *Operator) Requeue(ctx context.Context, number uint64) error {
	return o.do(ctx, http.MethodPost, fmt.Sprintf("/%d/requeue", number), http.StatusNoContent, nil)
}

// Drop deletes a message for good.
func (o *Operator) Drop(ctx context.Context, number uint64) error {
	return o.do(ctx, http.MethodDelete, fmt.Sprintf("/%d", number), http.StatusNoContent, nil)
}

func (o *Operator) do(ctx context.Context, method, suffix string, status int, answer any) error {
	return o.connection.do(ctx, request{method: method, path: protocol.SetAsidePath + suffix, token: o.token, status: status}, answer)
}
