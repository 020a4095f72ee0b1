// Package runner tests an implementation of AMF, in any language, through a
// program that speaks the protocol of package adapter. It is what
// "amf conformance" runs; docs/conformance.md is its manual.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// What applies where [Config] sets nothing else.
const (
	DefaultRandom  = 100
	DefaultTimeout = 5 * time.Second
)

// Config says what to test. Only Command is required.
type Config struct {
	// Command is the adapter's program and its arguments.
	Command []string
	// Levels must all pass, and no other is run. Without any, the levels are
	// those whose features the adapter declares.
	Levels []Level
	// Match, if set, selects cases by name.
	Match *regexp.Regexp
	// Seed decides the random messages.
	Seed uint64
	// Random is the number of random messages of each kind. Negative means none.
	Random int
	// Timeout is how long an answer may take. Starting may take six times as long.
	Timeout time.Duration
	// KnownFailures names the cases that must fail. See [ParseKnownFailures].
	KnownFailures []string
}

// maxRandom keeps the cases, which are all held in memory, under a gigabyte.
const maxRandom = 20_000

// maxHangs is the number of timeouts in a row at which a run is given up.
const maxHangs = 5

// Run tests an adapter. Whatever that does wrong is in the report: an error
// means that config is wrong, or that ctx ended.
func Run(ctx context.Context, config Config) (*Report, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	cases, err := suite(config.Seed, cmp.Or(config.Random, DefaultRandom))
	if err != nil {
		return nil, err
	}
	known, err := knownSet(config.KnownFailures, cases)
	if err != nil {
		return nil, err
	}
	s := &session{command: config.Command, timeout: cmp.Or(config.Timeout, DefaultTimeout)}
	defer s.close()
	report := &Report{Seed: config.Seed, Results: []Result{}}
	if err := config.run(ctx, s, cases, known, report); err != nil {
		report.Stopped = failureOf(err)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return report, nil
}

func (c *Config) check() error {
	switch {
	case len(c.Command) == 0:
		return errors.New("the adapter's command is missing")
	case c.Timeout < 0:
		return fmt.Errorf("the timeout of %v is negative", c.Timeout)
	case c.Random > maxRandom:
		return fmt.Errorf("%d random messages are above the limit of %d; run again with another seed", c.Random, maxRandom)
	}
	for _, level := range c.Levels {
		if !slices.Contains(Levels(), level) {
			return fmt.Errorf("no level is called %q; there are %v", level, Levels())
		}
	}
	return nil
}

// run fills in report, and returns what kept it from testing all that was asked.
func (c *Config) run(ctx context.Context, s *session, cases []testCase, known map[string]bool, report *Report) error {
	if err := s.start(ctx); err != nil {
		return err
	}
	report.Adapter, report.Features = s.ready.Name, s.ready.Features
	for _, level := range c.Levels {
		if !s.has(level.feature()) {
			return fmt.Errorf("level %s needs the feature %s, which the adapter does not declare", level, level.feature())
		}
	}
	hangs := 0
	for _, test := range cases {
		if !c.selects(test) || !s.has(test.features()...) {
			continue
		}
		if err := s.start(ctx); err != nil {
			return err
		}
		began := time.Now()
		failure := test.run(ctx, s)
		report.Results = append(report.Results, Result{
			Name: test.name, Level: test.level, Status: statusOf(failure, known[test.name]),
			Seconds: time.Since(began).Seconds(), Failure: failure,
		})
		if hangs++; failure == nil || !failure.hung || known[test.name] {
			hangs = 0
		}
		if hangs == maxHangs {
			return fmt.Errorf("the adapter hung on %d cases in a row, so the rest were not run", maxHangs)
		}
	}
	if len(report.Results) == 0 {
		return errors.New("no case ran: the adapter's features and the selection leave none")
	}
	return nil
}

func (c *Config) selects(test testCase) bool {
	return (len(c.Levels) == 0 || slices.Contains(c.Levels, test.level)) && (c.Match == nil || c.Match.MatchString(test.name))
}

// T is the part of [testing.TB] that [Test] uses.
type T interface {
	Context() context.Context
	Helper()
	Log(args ...any)
	Fatal(args ...any)
}

// Test runs the suite in a Go test, which fails with the report unless that is OK.
func Test(t T, config Config) {
	t.Helper()
	report, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
		return
	}
	var text strings.Builder
	_ = report.WriteText(&text, false) // a Builder does not fail
	if !report.OK() {
		t.Fatal(text.String())
		return
	}
	t.Log(text.String())
}
