package client

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/go-json-experiment/json"
)

// stallTimeout ends an attempt during which no byte moves, beyond a poll's own wait.
const stallTimeout = 30 * time.Second

// connection makes requests to one relay.
type connection struct {
	url      string
	http     *http.Client
	retryFor time.Duration
}

func connect(config Config) (*connection, error) {
	parsed, err := url.Parse(config.URL)
	switch {
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil || parsed.RawQuery != "":
		return nil, errors.New("relay client: a relay's URL is http:// or https://, a host, and no user name or query")
	case config.TLS != nil && parsed.Scheme == "http":
		return nil, errors.New("relay client: TLS settings are given, but the relay's URL does not begin with https://")
	}
	transport := config.Transport
	if transport == nil {
		transport = &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
			TLSClientConfig:     config.TLS,
			MaxIdleConnsPerHost: 256,
			IdleConnTimeout:     90 * time.Second,
		}
	}
	// A redirect would turn a POST into a GET, or take a token elsewhere.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &connection{
		url:      strings.TrimRight(config.URL, "/"),
		http:     &http.Client{Transport: transport, CheckRedirect: stay},
		retryFor: cmp.Or(config.RetryFor, DefaultRetryFor),
	}, nil
}

type request struct {
	method, path, token string
	body                *io.SectionReader
	contentType         string
	// wait is how long the relay may hold its answer back.
	wait time.Duration
	// status is the only answer that counts as success.
	status int
}

func postOf(path string, body []byte, status int) request {
	section := io.NewSectionReader(bytes.NewReader(body), 0, int64(len(body)))
	return request{method: http.MethodPost, path: path, body: section, contentType: "application/json", status: status}
}

// open makes one attempt, and returns the body of its answer.
func (c *connection) open(ctx context.Context, r request) (_ io.ReadCloser, err error) {
	ctx, dog := newWatchdog(ctx, stallTimeout+r.wait)
	defer func() {
		if err != nil {
			dog.stop()
		}
	}()
	out, err := http.NewRequestWithContext(ctx, r.method, c.url+r.path, nil)
	if err != nil {
		return nil, err
	}
	if r.body != nil && r.body.Size() > 0 {
		out.ContentLength, out.Body = r.body.Size(), dog.upload(io.NewSectionReader(r.body, 0, r.body.Size()))
		out.Header.Set("Content-Type", r.contentType)
	}
	if r.token != "" {
		out.Header.Set("Authorization", "Bearer "+r.token)
	}
	response, err := c.http.Do(out)
	if err != nil {
		if fault := dog.uploadFault.Load(); fault != nil {
			return nil, *fault
		}
		return nil, networkError{err}
	}
	if response.StatusCode != r.status {
		defer response.Body.Close()
		return nil, errorOf(response)
	}
	return dog.download(response.Body), nil
}

// do is open for an answer in JSON, which it ignores if answer is nil.
func (c *connection) do(ctx context.Context, r request, answer any) error {
	body, err := c.open(ctx, r)
	if err != nil {
		return err
	}
	defer body.Close()
	var data bytes.Buffer
	if _, err := data.ReadFrom(body); err != nil || answer == nil {
		return err
	}
	if err := json.Unmarshal(data.Bytes(), answer); err != nil {
		return fmt.Errorf("the answer of %s is not that of a relay: %w", c.url, err)
	}
	return nil
}

// retry repeats an attempt while it fails for a passing reason.
func (c *connection) retry(ctx context.Context, attempt func() error) error {
	var deadline time.Time
	for pauses := newPauses(); ; {
		err := attempt()
		if err == nil || !isTemporary(err) {
			return err
		}
		if deadline.IsZero() { // a long poll or upload may have taken all of retryFor
			deadline = time.Now().Add(c.retryFor)
		}
		pause := pauses.after(err)
		if time.Until(deadline) < pause {
			return err
		}
		if !sleep(ctx, pause) {
			return errors.Join(ctx.Err(), err)
		}
	}
}

type pauses struct{ backoff.ExponentialBackOff }

func newPauses() *pauses {
	return &pauses{backoff.ExponentialBackOff{
		InitialInterval: 50 * time.Millisecond, MaxInterval: 4 * time.Second, Multiplier: 2, RandomizationFactor: 0.5,
	}}
}

func (p *pauses) after(err error) time.Duration {
	pause := p.NextBackOff()
	if refusal, ok := errors.AsType[*Error](err); ok {
		pause += refusal.retryAfter
	}
	return pause
}

func sleep(ctx context.Context, d time.Duration) (completed bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
