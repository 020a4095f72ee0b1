package runner

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/internal/quirk"
)

// Report is the outcome of a run.
type Report struct {
	// Adapter and Features are as the adapter declared them.
	Adapter  string            `json:"adapter"`
	Features []adapter.Feature `json:"features,omitempty"`
	Seed     uint64            `json:"seed"`
	// Stopped, if set, is why the run could not test all that was asked.
	Stopped *Failure `json:"stopped,omitempty"`
	// Results are the cases that ran, in order.
	Results []Result `json:"results"`
}

// Result is the outcome of one case.
type Result struct {
	Name    string   `json:"name"`
	Level   Level    `json:"level"`
	Status  Status   `json:"status"`
	Seconds float64  `json:"seconds"`
	Failure *Failure `json:"failure,omitempty"`
}

// Status is how a case ended.
type Status string

// The statuses. Failed and UnexpectedPass fail the run.
const (
	Passed         Status = "passed"
	Failed         Status = "failed"
	KnownFailure   Status = "known-failure"
	UnexpectedPass Status = "unexpected-pass"
)

func statusOf(failure *Failure, known bool) Status {
	switch {
	case failure == nil && known:
		return UnexpectedPass
	case failure == nil:
		return Passed
	case known:
		return KnownFailure
	}
	return Failed
}

// Failure is what went wrong. Its texts may hold anything that the adapter wrote.
type Failure struct {
	Message string `json:"message"`
	// Hints are the likely causes, each as "cause: the rule that it breaks".
	Hints []string `json:"hints,omitempty"`
	Diff  *Diff    `json:"diff,omitempty"`
	// Stderr is the end of the standard error of an adapter that had to be stopped.
	Stderr string `json:"stderr,omitempty"`
	// Request is what the adapter was sent.
	Request *adapter.Request `json:"request,omitempty"`

	hung bool
}

// OK tells whether cases ran, and all went as they should.
func (r *Report) OK() bool {
	return r.Stopped == nil && len(r.Results) > 0 && !slices.ContainsFunc(r.Results, Result.failsRun)
}

func (r Result) failsRun() bool { return r.Status == Failed || r.Status == UnexpectedPass }

// tally counts the cases of a level by status.
func (r *Report) tally(level Level) map[Status]int {
	counts := map[Status]int{}
	for _, result := range r.Results {
		if result.Level == level {
			counts[result.Status]++
		}
	}
	return counts
}

// WriteJSON writes the report as one object in ASCII, with "ok" and the counts of each level.
func (r *Report) WriteJSON(w io.Writer) error {
	levels := map[Level]map[Status]int{}
	for _, level := range Levels() {
		if counts := r.tally(level); len(counts) > 0 {
			levels[level] = counts
		}
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(struct {
		OK     bool                     `json:"ok"`
		Levels map[Level]map[Status]int `json:"levels"`
		*Report
	}{r.OK(), levels, r})
	if err != nil {
		return err
	}
	_, err = w.Write(quirk.ASCII(text.Bytes())) // encoding/json leaves C1 controls, which act on a terminal
	return err
}

// WriteKnownFailures writes the names of the cases that failed, as a known-failures file.
func (r *Report) WriteKnownFailures(w io.Writer) error {
	var names []byte
	for _, result := range r.Results {
		if result.Failure != nil {
			names = append(names, result.Name+"\n"...)
		}
	}
	_, err := w.Write(names)
	return err
}
