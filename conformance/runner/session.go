package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/internal/process"
	"github.com/amfkit/amfkit/conformance/internal/quirk"
)

// startFactor stretches the timeout for hello, before which an adapter may be compiled.
const startFactor = 6

// session talks to an adapter. After a fault it has no process, until start.
type session struct {
	command []string
	timeout time.Duration

	process *process.Process
	ready   *adapter.Ready
	seq     adapter.Seq
}

// faultError is a breach of the adapter protocol, which cost the adapter its process.
type faultError struct {
	cause  error
	hint   string
	stderr string
}

func (f *faultError) Error() string { return "the adapter " + f.cause.Error() }
func (f *faultError) Unwrap() error { return f.cause }

func failureOf(err error) *Failure {
	failure := &Failure{Message: err.Error(), hung: errors.Is(err, process.ErrTimeout)}
	if fault, ok := errors.AsType[*faultError](err); ok {
		failure.Hints, failure.Stderr = []string{fault.hint}, fault.stderr
	}
	return failure
}

// start makes sure that the adapter is running.
func (s *session) start(ctx context.Context) (err error) {
	if ctx.Err() != nil || s.process != nil {
		return ctx.Err()
	}
	if s.process, err = process.Start(s.command); err != nil {
		return fmt.Errorf("starting the adapter: %w", err)
	}
	response, err := s.exchange(ctx, &adapter.Hello{}, startFactor*s.timeout)
	if err != nil {
		return fmt.Errorf("asked hello, %w", err)
	}
	ready, ok := response.(*adapter.Ready)
	if !ok {
		return s.fault(errors.New("did not answer hello with ready"), hintProtocol)
	}
	s.ready = ready
	return nil
}

func (s *session) has(features ...adapter.Feature) bool {
	return !slices.ContainsFunc(features, func(f adapter.Feature) bool { return !slices.Contains(s.ready.Features, f) })
}

// number returns the request of c, with the next seq.
func (s *session) number(c *testCase) any {
	s.seq++
	if c.sign != nil {
		c.sign.Seq = s.seq
		return c.sign
	}
	c.open.Seq = s.seq
	return c.open
}

// ask returns a response that fits the request that was numbered last.
func (s *session) ask(ctx context.Context, request any) (any, error) {
	response, err := s.exchange(ctx, request, s.timeout)
	if err != nil {
		return nil, err
	}
	_, signing := request.(*adapter.Sign)
	seq, fits := adapter.Seq(0), false
	switch r := response.(type) {
	case *adapter.Signed:
		seq, fits = r.Seq, signing
	case *adapter.Opened:
		seq, fits = r.Seq, !signing
	case *adapter.Refused:
		seq, fits = r.Seq, true
	case *adapter.Failed:
		seq, fits = r.Seq, true
	}
	switch {
	case !fits:
		return nil, s.fault(errors.New("gave the result of another op"), hintProtocol)
	case seq != s.seq:
		return nil, s.fault(fmt.Errorf("answered request %d with seq %d", s.seq, seq), hintProtocol)
	}
	return response, nil
}

func (s *session) exchange(ctx context.Context, request any, timeout time.Duration) (any, error) {
	line, err := adapter.Request{Value: request}.MarshalJSON()
	if err != nil {
		return nil, err
	}
	// ASCII survives any locale, and line readers that also split at U+2028.
	line, err = s.process.Exchange(ctx, quirk.ASCII(line), timeout)
	if errors.Is(err, process.ErrTimeout) {
		return nil, s.fault(err, hintHang)
	}
	if err != nil && s.ready == nil {
		return nil, s.fault(err, hintStart)
	}
	if err != nil {
		return nil, s.fault(err, hintCrash)
	}
	var response adapter.Response
	if err := response.UnmarshalJSON(line); err != nil {
		return nil, s.fault(fmt.Errorf("wrote `%s`, which is no response: %s", shorten(string(line)), shorten(err.Error())), hintProtocol)
	}
	return response.Value, nil
}

func (s *session) fault(cause error, hint string) error {
	stderr := s.process.Kill()
	s.process = nil
	return &faultError{cause, hint, stderr}
}

func (s *session) close() {
	if s.process != nil {
		s.process.Close()
	}
}
