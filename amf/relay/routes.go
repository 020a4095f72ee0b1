package relay

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

// handler returns a *refusal for the client to see. Any other error is a fault of
// the storage, which is logged and answered with 503.
type handler func(*exchange) error

type methods map[string]handler

func (r *Relay) routes() *http.ServeMux {
	const get, head, post, put = http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut
	mux := http.NewServeMux()
	for pattern, handlers := range map[string]methods{
		protocol.EnvelopesPath:                      {post: r.postEnvelopes},
		protocol.TokensPath:                         {post: r.login},
		protocol.InboxPath:                          {get: r.forAgent(r.readInbox)},
		protocol.AcksPath:                           {post: r.forAgent(withReceipts(r.store.Acknowledge))},
		protocol.LeasesPath:                         {post: r.forAgent(withReceipts(r.store.Extend))},
		protocol.BlobsPath + "{digest}":             {put: r.forAgent(r.putBlob), get: r.forAgent(r.getBlob), head: r.forAgent(r.getBlob)},
		protocol.SetAsidePath:                       {get: r.forOperator(r.listSetAside)},
		protocol.SetAsidePath + "/{number}":         {http.MethodDelete: r.forOperator(withNumber(r.store.Drop))},
		protocol.SetAsidePath + "/{number}/requeue": {post: r.forOperator(withNumber(r.store.Requeue))},
		protocol.HealthPath:                         {get: r.health, head: r.health},
		"/metrics":                                  {get: r.metrics.serve},
		"/":                                         nil,
	} {
		mux.Handle(pattern, r.route(pattern, handlers.dispatch))
	}
	return mux
}

// dispatch does the mux's work, so that its refusals are problems like any other.
func (m methods) dispatch(x *exchange) error {
	if m == nil {
		return refuse(http.StatusNotFound, "path", "the relay has no such path")
	}
	if handle, ok := m[x.Method]; ok {
		return handle(x)
	}
	allowed := strings.Join(slices.Sorted(maps.Keys(m)), ", ")
	x.header().Set("Allow", allowed)
	return refuse(http.StatusMethodNotAllowed, "method", "this path takes "+allowed)
}

func (r *Relay) route(pattern string, handle handler) http.HandlerFunc {
	duration := r.metrics.duration.WithLabelValues(pattern)
	return func(w http.ResponseWriter, request *http.Request) {
		start := time.Now()
		x := newExchange(w, request, r.config.ClientTimeout, r.bodies)
		defer x.finish()
		if err := handle(x); err != nil {
			r.fail(x, pattern, err)
		}
		duration.Observe(time.Since(start).Seconds())
		r.metrics.requests.WithLabelValues(pattern, strconv.Itoa(x.status)).Inc()
	}
}

func (r *Relay) fail(x *exchange, pattern string, err error) {
	refused, expected := asRefusal(err)
	if !expected && x.Context().Err() == nil {
		r.log.Error("a request failed", "path", pattern, "error", err)
	}
	// The detail may quote a payload.
	r.log.Debug("refused a request", "path", pattern, "status", refused.status, "reason", refused.reason, "client", x.RemoteAddr)
	if x.status != 0 {
		panic(http.ErrAbortHandler) // half an answer must not pass for a whole one
	}
	x.refuse(refused)
}

// ServeHTTP answers one request.
func (r *Relay) ServeHTTP(w http.ResponseWriter, request *http.Request) { r.mux.ServeHTTP(w, request) }
