package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
)

// embedded is a NATS server in this process. It opens no port.
type embedded struct {
	server *server.Server
	lock   *flock.Flock
}

func startEmbedded(ctx context.Context, dir string, log *slog.Logger) (_ *embedded, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	e := &embedded{lock: flock.New(filepath.Join(dir, "lock"))}
	defer func() {
		if err != nil {
			e.close()
		}
	}()
	// A relay that was just killed may take a moment to let go.
	patience, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if _, err := e.lock.TryLockContext(patience, 20*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another relay is using %s", dir)
	} else if err != nil {
		return nil, err
	}
	e.server, err = server.NewServer(&server.Options{
		ServerName: "amf-relay",
		DontListen: true,
		NoSigs:     true,
		JetStream:  true,
		StoreDir:   dir,
		SyncAlways: true,
		// The relay watches the disk itself. Past a limit of its own the server would
		// refuse logins too, and then nobody could empty an inbox.
		JetStreamMaxStore:      1 << 60,
		JetStreamLimits:        server.JSLimitOpts{MaxBatchSize: embeddedBatching.maxBatch},
		MaxPending:             1 << 30,
		WriteDeadline:          time.Minute,
		DisableJetStreamBanner: true,
	})
	if err != nil {
		return nil, err
	}
	logger := &serverLogger{log: log.With("source", "nats-server")}
	e.server.SetLogger(logger, false, false)
	e.server.Start()
	if fault := logger.fatal.Load(); fault != nil {
		return nil, fmt.Errorf("opening %s: %s", dir, *fault)
	}
	if !e.server.ReadyForConnections(time.Minute) {
		return nil, errors.New("the embedded NATS server did not start")
	}
	return e, nil
}

func (e *embedded) close() {
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
	e.lock.Close()
}

// serverLogger drops traces, which hold payloads.
type serverLogger struct {
	log   *slog.Logger
	fatal atomic.Pointer[string]
}

func (l *serverLogger) Tracef(string, ...any)           {}
func (l *serverLogger) Debugf(string, ...any)           {}
func (l *serverLogger) Noticef(format string, v ...any) { l.log.Debug(fmt.Sprintf(format, v...)) }
func (l *serverLogger) Warnf(format string, v ...any)   { l.log.Warn(fmt.Sprintf(format, v...)) }
func (l *serverLogger) Errorf(format string, v ...any)  { l.log.Error(fmt.Sprintf(format, v...)) }

func (l *serverLogger) Fatalf(format string, v ...any) {
	l.fatal.Store(new(fmt.Sprintf(format, v...)))
	l.Errorf(format, v...)
}
