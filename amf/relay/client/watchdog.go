package client

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"
)

var errStalled = errors.New("the relay has stopped answering")

// watchdog cancels a request that makes no progress. A fixed timeout would be too
// long for a dead relay, or too short for a large blob.
type watchdog struct {
	timer    *time.Timer
	patience time.Duration
	cancel   context.CancelCauseFunc
	// uploadFault tells content that cannot be read from a network that fails.
	uploadFault atomic.Pointer[error]
}

func newWatchdog(ctx context.Context, patience time.Duration) (context.Context, *watchdog) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, &watchdog{timer: time.AfterFunc(patience, func() { cancel(errStalled) }), patience: patience, cancel: cancel}
}

func (w *watchdog) stop() {
	w.timer.Stop()
	w.cancel(nil)
}

type stream struct {
	read  func([]byte) (int, error)
	close func() error
}

func (s stream) Read(buffer []byte) (int, error) { return s.read(buffer) }
func (s stream) Close() error                    { return s.close() }

func (w *watchdog) upload(content io.Reader) io.ReadCloser {
	return io.NopCloser(stream{read: func(buffer []byte) (int, error) {
		n, err := content.Read(buffer)
		if err != nil && !errors.Is(err, io.EOF) {
			w.uploadFault.Store(&err)
		}
		w.timer.Reset(w.patience)
		return n, err
	}})
}

// download does not count the time that its reader takes between reads.
func (w *watchdog) download(body io.ReadCloser) io.ReadCloser {
	w.timer.Stop()
	return stream{
		read: func(buffer []byte) (int, error) {
			w.timer.Reset(w.patience)
			defer w.timer.Stop()
			n, err := body.Read(buffer)
			if err != nil && !errors.Is(err, io.EOF) {
				err = networkError{err}
			}
			return n, err
		},
		close: func() error {
			defer w.stop()
			return body.Close()
		},
	}
}
