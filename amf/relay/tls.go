package relay

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

// ReloadingTLS returns a server's TLS settings. They pick up a renewed certificate
// within a second, and keep the last good one while the files are faulty.
func ReloadingTLS(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	first, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("loading the certificate %s and its key %s: %w", certFile, keyFile, err)
	}
	var mu sync.Mutex
	current, loaded := &first, time.Now()
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(loaded) >= time.Second {
			loaded = time.Now()
			if renewed, err := tls.LoadX509KeyPair(certFile, keyFile); err == nil {
				current = &renewed
			} else {
				log.Error("the certificate was not reloaded, and the last good one applies", "error", err)
			}
		}
		return current, nil
	}}, nil
}
