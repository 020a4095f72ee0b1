package relay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// minClientRate is what a transfer must average, in bytes a second, once it has
	// used up the timeout. A trickle would otherwise hold memory for ever.
	minClientRate     = 16 << 10
	maxBodiesInMemory = 512 << 20
)

// exchange is a request and its answer, with deadlines that move as bytes do.
type exchange struct {
	*http.Request
	w        http.ResponseWriter
	control  *http.ResponseController
	status   int // 0 until the answer has begun
	in, out  pace
	bodies   *semaphore.Weighted
	reserved int64
}

func newExchange(w http.ResponseWriter, request *http.Request, timeout time.Duration, bodies *semaphore.Weighted) *exchange {
	x := &exchange{Request: request, w: w, control: http.NewResponseController(w), bodies: bodies}
	x.in, x.out = pace{timeout, timeout}, pace{timeout, timeout}
	// Deadlines fail only on a writer that has none, and the server's own then apply.
	_ = x.control.SetWriteDeadline(time.Time{})
	if request.ContentLength != 0 { // the server reads on where a handler does not
		_ = x.control.SetReadDeadline(time.Now().Add(timeout))
	}
	return x
}

func (x *exchange) finish() { x.bodies.Release(x.reserved) }

// pace is the time that a client may still keep the relay waiting. Bytes earn it back.
type pace struct{ credit, limit time.Duration }

func (p *pace) transfer(setDeadline func(time.Time) error, move func([]byte) (int, error), buffer []byte) (int, error) {
	start := time.Now()
	_ = setDeadline(start.Add(p.credit))
	n, err := move(buffer)
	p.credit = min(p.limit, p.credit-time.Since(start)+time.Duration(n)*time.Second/minClientRate)
	return n, err
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(buffer []byte) (int, error) { return f(buffer) }

// body returns a reader whose errors are refusals.
func (x *exchange) body(limit int64) io.Reader {
	body := http.MaxBytesReader(x.w, x.Body, limit)
	return readerFunc(func(buffer []byte) (int, error) {
		if x.ContentLength > limit {
			return 0, tooLarge("the body", limit)
		}
		n, err := x.in.transfer(x.control.SetReadDeadline, body.Read, buffer)
		_, overflow := errors.AsType[*http.MaxBytesError](err)
		switch {
		case err == nil:
		case errors.Is(err, io.EOF):
			// Left in place, the deadline would cancel the request's context.
			_ = x.control.SetReadDeadline(time.Time{})
		case overflow:
			err = tooLarge("the body", limit)
		case errors.Is(err, os.ErrDeadlineExceeded):
			err = refuse(http.StatusRequestTimeout, "slow", "the body came too slowly")
		default:
			err = refuse(http.StatusBadRequest, "malformed", "the body was cut short")
		}
		return n, err
	})
}

func tooLarge(what string, limit int64) *refusal {
	return refuse(http.StatusRequestEntityTooLarge, "too-large", fmt.Sprintf("%s is above the limit of %d bytes", what, limit))
}

// readAll takes memory as bytes arrive, not as they are announced.
func (x *exchange) readAll(limit int64) ([]byte, error) {
	body, expected := x.body(limit), limit
	if x.ContentLength >= 0 {
		expected = min(x.ContentLength, limit)
	}
	var data []byte
	for {
		if len(data) == cap(data) {
			size := min(max(4*int64(len(data)), 64<<10), expected+1)
			if !x.bodies.TryAcquire(size - x.reserved) {
				return nil, refuse(http.StatusServiceUnavailable, "busy", "too many large requests are in progress").after(time.Second)
			}
			x.reserved, data = size, append(make([]byte, 0, size), data...)
		}
		n, err := body.Read(data[len(data):cap(data)])
		if data = data[:len(data)+n]; errors.Is(err, io.EOF) {
			return data, nil
		} else if err != nil {
			return nil, err
		}
	}
}

func (x *exchange) header() http.Header { return x.w.Header() }

// begin sends the status. The content type is JSON unless another was set.
func (x *exchange) begin(status int) {
	header := x.header()
	if header.Get("Content-Type") == "" && status != http.StatusNoContent {
		header.Set("Content-Type", "application/json")
	}
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	_ = x.control.SetWriteDeadline(time.Now().Add(x.out.limit))
	x.status = status
	x.w.WriteHeader(status)
}

// write fails with a refusal, since it is the client's doing.
func (x *exchange) write(data []byte) error {
	for len(data) > 0 {
		n, err := x.out.transfer(x.control.SetWriteDeadline, x.w.Write, data[:min(len(data), 256<<10)])
		if err != nil {
			return refuse(http.StatusRequestTimeout, "slow", "the client did not take the answer")
		}
		data = data[n:]
	}
	return nil
}

func (x *exchange) answer(status int, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	x.begin(status)
	return x.write(append(data, '\n'))
}
