package relay

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
	"github.com/amfkit/amfkit/amf/relay/internal/store"
)

const setAsidePageSize = 100

func (r *Relay) forOperator(handle handler) handler {
	return func(x *exchange) error {
		if want := r.config.OperatorToken; want == "" || subtle.ConstantTimeCompare([]byte(x.bearerToken()), []byte(want)) != 1 {
			return refuse(http.StatusUnauthorized, "token", "this path takes the operator's token")
		}
		return handle(x)
	}
}

func (r *Relay) listSetAside(x *exchange) error {
	after, err := x.number("after", 0, 0, 1<<53)
	if err != nil {
		return err
	}
	page := protocol.SetAsidePage{Messages: []protocol.SetAside{}}
	for last := uint64(after); len(page.Messages) < setAsidePageSize; {
		aside, err := r.store.NextAside(x.Context(), last)
		if errors.Is(err, store.ErrNotFound) {
			break
		} else if err != nil {
			return fmt.Errorf("listing what was set aside: %w", err)
		}
		last, page.Messages = aside.Number, append(page.Messages, r.describe(x.Context(), aside))
	}
	return x.answer(http.StatusOK, page)
}

// describe also lists a message that cannot be read, so that it can be dropped.
func (r *Relay) describe(ctx context.Context, aside store.Aside) protocol.SetAside {
	var envelope amf.Envelope
	wire, err := r.store.Wire(ctx, aside.Record)
	if err != nil || envelope.UnmarshalJSON(wire) != nil {
		r.log.Error("a message that was set aside cannot be read", "number", aside.Number, "error", err)
	}
	return protocol.SetAside{
		Number:     aside.Number,
		Agent:      r.directory.Load().ids[aside.Inbox],
		Sender:     envelope.Sender,
		ID:         envelope.ID,
		Size:       len(wire),
		AcceptedAt: aside.AcceptedAt(),
		SetAsideAt: aside.Since,
	}
}

func withNumber(act func(context.Context, uint64) error) handler {
	return func(x *exchange) error {
		number, err := strconv.ParseUint(x.PathValue("number"), 10, 64)
		if err != nil {
			return refuse(http.StatusBadRequest, "path", "a message that was set aside is named by its number")
		}
		if err := act(x.Context(), number); errors.Is(err, store.ErrNotFound) {
			return refuse(http.StatusNotFound, "set-aside", fmt.Sprintf("no message is set aside under the number %d", number))
		} else if err != nil {
			return err
		}
		x.begin(http.StatusNoContent)
		return nil
	}
}
