package relay

import (
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
	"github.com/amfkit/amfkit/amf/relay/internal/store"
)

type refusal struct {
	status         int
	reason, detail string
	retryAfter     time.Duration
	results        []protocol.Result
}

func refuse(status int, reason, detail string) *refusal {
	const maxDetail = 1000
	if len(detail) > maxDetail {
		detail = detail[:maxDetail] + "..."
	}
	return &refusal{status: status, reason: reason, detail: strings.ToValidUTF8(detail, "\ufffd")}
}

func (r *refusal) Error() string { return r.detail }

func (r *refusal) after(pause time.Duration) *refusal {
	r.retryAfter = pause
	return r
}

// asRefusal keeps the text of an unexpected error from the client.
func asRefusal(err error) (_ *refusal, expected bool) {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused, true
	}
	const untilSpaceFrees = 10 * time.Second
	switch {
	case errors.Is(err, store.ErrFull):
		return refuse(http.StatusServiceUnavailable, "storage-full", err.Error()).after(untilSpaceFrees), true
	case errors.Is(err, store.ErrShareFull):
		return refuse(http.StatusServiceUnavailable, "share-full", err.Error()).after(untilSpaceFrees), true
	case errors.Is(err, store.ErrConflict):
		return refuse(http.StatusConflict, "id-reused", err.Error()), true
	case errors.Is(err, store.ErrLoginUsed):
		return refuse(http.StatusUnauthorized, "login-used", err.Error()), true
	case errors.Is(err, store.ErrLoginTooLarge):
		return refuse(http.StatusRequestEntityTooLarge, "too-large", err.Error()), true
	case errors.Is(err, store.ErrReceipt):
		return refuse(http.StatusForbidden, "receipt", err.Error()), true
	case errors.Is(err, store.ErrDigest):
		return refuse(http.StatusBadRequest, "digest", err.Error()), true
	}
	return refuse(http.StatusServiceUnavailable, "unavailable", "the storage is not available; the request can safely be repeated").after(time.Second), false
}

func (x *exchange) refuse(r *refusal) {
	header := x.header()
	header.Set("Content-Type", "application/problem+json")
	if r.retryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(int(math.Ceil(r.retryAfter.Seconds()))))
	}
	if r.status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", `Bearer realm="amf-relay"`)
	}
	problem := protocol.Problem{Title: http.StatusText(r.status), Status: r.status, Reason: r.reason, Detail: r.detail, Results: r.results}
	_ = x.answer(r.status, problem) // the client has gone, and there is nobody else to tell
}
