package client

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

// Error is a refusal by the relay, or by a proxy in front of it.
type Error struct {
	Status int
	// Reason is a word for programs, such as "unknown-recipient". It is empty if a proxy answered.
	Reason string
	Detail string

	retryAfter time.Duration
	results    []protocol.Result
}

func (e *Error) Error() string {
	printable := func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}
	return fmt.Sprintf("the relay answered %d: %s", e.Status, strings.Map(printable, e.Detail))
}

// Temporary tells whether the same request may succeed later.
func (e *Error) Temporary() bool {
	switch e.Status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusInternalServerError,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	}
	return false
}

func errorOf(response *http.Response) *Error {
	problem := protocol.Problem{Detail: http.StatusText(response.StatusCode)}
	_ = json.NewDecoder(io.LimitReader(response.Body, 16<<20)).Decode(&problem) // a proxy's answer is no problem+json
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31)
	return &Error{
		Status: response.StatusCode, Reason: problem.Reason, Detail: problem.Detail,
		retryAfter: time.Duration(seconds) * time.Second, results: problem.Results,
	}
}

// BatchError has the cause for each envelope of [Client.Post] that is not known to
// be accepted, by its index. All others were.
type BatchError map[int]error

func (e BatchError) Error() string {
	first := slices.Min(slices.Collect(maps.Keys(e)))
	return fmt.Sprintf("%d envelopes were not accepted; the first, at index %d: %v", len(e), first, e[first])
}

// Unwrap returns the causes in the order of their envelopes.
func (e BatchError) Unwrap() (causes []error) {
	for _, index := range slices.Sorted(maps.Keys(e)) {
		causes = append(causes, e[index])
	}
	return causes
}

// networkError is a request or an answer that did not get through.
type networkError struct{ error }

func (e networkError) Unwrap() error { return e.error }

func isTemporary(err error) bool {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Temporary()
	}
	_, network := errors.AsType[networkError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return network && !untrusted && !errors.Is(err, http.ErrSchemeMismatch)
}
