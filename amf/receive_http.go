package amf

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
)

// ServeHTTP receives the envelope in the body of a POST. A message that is done
// gets 200 and the reply, or 204 if there is none. Any other answer is
// application/problem+json, and has Retry-After if the outcome is [Later].
//
// Timeouts and TLS are the [http.Server]'s to set.
func (r *Receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if request.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		problem{Status: http.StatusMethodNotAllowed, Reason: "method", Detail: "send one envelope by POST"}.write(w)
		return
	}
	wire, err := r.readBody(request)
	if err != nil {
		refusalProblem(err).write(w)
		return
	}
	result := r.Receive(request.Context(), Delivery{Wire: wire})
	r.log(request, result)
	switch {
	case !result.Outcome.Done():
		if result.Outcome == Later {
			w.Header().Set("Retry-After", "1")
		}
		problemOf(result).write(w)
	case result.Reply == nil:
		w.WriteHeader(http.StatusNoContent)
	default:
		writeJSON(w, http.StatusOK, "application/json", result.Reply)
	}
}

func (r *Receiver) readBody(request *http.Request) ([]byte, error) {
	limit := int64(cmp.Or(r.config.Limits.MaxSize, DefaultMaxSize))
	if request.ContentLength > limit {
		return nil, r.config.Limits.checkSize(int(limit) + 1)
	}
	wire, err := io.ReadAll(http.MaxBytesReader(nil, request.Body, limit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, r.config.Limits.checkSize(int(limit) + 1)
	}
	if err != nil {
		return nil, refuse(ErrMalformed, errors.New("the body could not be read to its end"))
	}
	return wire, nil
}

// log keeps to the debug level whatever a stranger can cause.
func (r *Receiver) log(request *http.Request, result Result) {
	if result.Err == nil {
		return
	}
	level := slog.LevelError
	if result.Outcome == Refused || errors.Is(result.Err, ErrRunning) {
		level = slog.LevelDebug
	} else if result.Outcome == Unhandled || errors.Is(result.Err, ErrReplayStoreFull) {
		level = slog.LevelWarn
	}
	attributes := []any{"outcome", result.Outcome, "error", result.Err}
	if result.Message != nil {
		attributes = append(attributes, "message", result.Message.String())
	}
	cmp.Or(r.config.Logger, slog.Default()).Log(request.Context(), level, "amf: receiving", attributes...)
}

// problem is an answer in the form of RFC 9457.
type problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}

func problemOf(result Result) problem {
	switch {
	case result.Outcome == Refused:
		return refusalProblem(result.Err)
	case result.Outcome == Unhandled:
		return problem{Status: http.StatusUnprocessableEntity, Reason: string(Unhandled), Detail: result.Err.Error()}
	case result.Outcome == Failed:
		return problem{Status: http.StatusInternalServerError, Reason: string(Failed), Detail: "the handler failed; the message may be sent again"}
	case errors.Is(result.Err, ErrRunning):
		return problem{Status: http.StatusServiceUnavailable, Reason: "running", Detail: ErrRunning.Error()}
	case errors.Is(result.Err, ErrReplayStoreFull):
		return problem{Status: http.StatusTooManyRequests, Reason: "full", Detail: ErrReplayStoreFull.Error()}
	}
	return problem{Status: http.StatusServiceUnavailable, Reason: "unavailable", Detail: "the message cannot be checked at present"}
}

func refusalProblem(err error) problem {
	refusal, _ := errors.AsType[*Error](err)
	p := problem{Status: http.StatusBadRequest, Reason: string(refusal.Reason), Detail: refusal.Err.Error()}
	switch refusal.Reason {
	case ErrMalformed:
		if errors.Is(err, ErrTooLarge) {
			p.Status = http.StatusRequestEntityTooLarge
		}
	case ErrSignature: // the cause would tell a stranger what the keyring holds
		p.Status, p.Detail = http.StatusUnauthorized, "no current key of the sender verifies the signature"
	case ErrStale, ErrFuture:
		p.Status = http.StatusUnauthorized
	case ErrRecipient:
		p.Status = http.StatusNotFound
	case ErrNotSealed:
		p.Status = http.StatusForbidden
	case ErrDeclined:
		p.Status, p.Detail = http.StatusForbidden, "the handler declined the message"
	case ErrIDReused:
		p.Status = http.StatusConflict
	}
	return p
}

func (p problem) write(w http.ResponseWriter) {
	p.Title, p.Detail = http.StatusText(p.Status), strings.ReplaceAll(p.Detail, "amf: ", "")
	body, _ := json.Marshal(p) // strings and a number always encode
	writeJSON(w, p.Status, "application/problem+json", body)
}

func writeJSON(w http.ResponseWriter, status int, mediaType string, body []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(body) // a client that left can ask again
}
