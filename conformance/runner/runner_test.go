package runner_test

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/conformance/runner"
)

// heartbeats are three cases, of which some adapters misbehave in the second.
var heartbeats = regexp.MustCompile(`^base/sign/heartbeat/(alive|degraded|shutting-down)$`)

func statuses(report *runner.Report) (all []runner.Status) {
	for _, result := range report.Results {
		all = append(all, result.Status)
	}
	return all
}

func TestBreachFailsOneCaseAndRestarts(t *testing.T) {
	for fault, want := range map[string]string{
		"hangs":     "gave no answer in 2s",
		"crashes":   "(exit status 3)\npayload: {",
		"orphans":   "ended without an answer (exit status 4)",
		"rubbish":   "wrote `debug: <U+001B>[2J<here>`, which is no response",
		"floods":    "a line of more than 16 MiB",
		"closes":    "closed its standard output",
		"wrong seq": "answered request 2 with seq 999",
		"wrong op":  "the result of another op",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			config := runner.Config{Command: play(fault), Match: heartbeats, Random: -1}
			if fault == "hangs" {
				config.Timeout = 2 * time.Second
			}
			report := run(t, config)
			if diff := cmp.Diff([]runner.Status{runner.Passed, runner.Failed, runner.Passed}, statuses(report)); diff != "" {
				t.Fatalf("-want +got:\n%s", diff)
			}
			if got := report.Results[1].Failure.String(); !strings.Contains(got, want) || strings.Contains(got, "\x1b") {
				t.Errorf("got %q, want %q and no escape character", got, want)
			}
		})
	}
}

func TestBlankLinesAreSkipped(t *testing.T) {
	runner.Test(t, runner.Config{Command: play("blank lines"), Match: heartbeats, Random: -1})
}

func TestStops(t *testing.T) {
	for want, config := range map[string]runner.Config{
		"no case ran":                    {Command: play("no features")},
		"the selection leave none":       {Command: play("right"), Match: only("nothing")},
		"starting the adapter":           {Command: []string{t.TempDir()}},
		"asked hello, the adapter ended": {Command: play("there is no such adapter")},
		"level seal needs the feature":   {Command: play("plain"), Levels: []runner.Level{runner.Base, runner.Seal}},
		"hung on 5 cases in a row":       {Command: play("always hangs"), Timeout: 500 * time.Millisecond},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			config.Random = -1
			if report := run(t, config); report.OK() || report.Stopped == nil || !strings.Contains(report.Stopped.Message, want) {
				t.Errorf("got OK = %t, stopped by %v", report.OK(), report.Stopped)
			}
		})
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err := runner.Run(ctx, runner.Config{Command: play("always hangs"), Random: -1, Timeout: time.Hour})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestKnownFailures(t *testing.T) {
	config := runner.Config{Command: play("hex digest"), Random: 2}
	var names strings.Builder
	if err := run(t, config).WriteKnownFailures(&names); err != nil {
		t.Fatal(err)
	}
	config.KnownFailures = runner.ParseKnownFailures("# why\r\n\r\n" + strings.ReplaceAll(names.String(), "\n", " \r\n"))
	config.Random = 1 // which leaves some names unused
	runner.Test(t, config)

	config.Command = play("plain")
	if report := run(t, config); report.OK() || report.Results[0].Status != runner.UnexpectedPass {
		t.Errorf("once the fault is mended, OK = %t and the first case is %s", report.OK(), report.Results[0].Status)
	}
	config.KnownFailures = []string{"base/sign/evnet"}
	if _, err := runner.Run(t.Context(), config); err == nil || !strings.Contains(err.Error(), "evnet") {
		t.Errorf("got %v, want an error for the misspelt name", err)
	}
}

func TestSeedAloneDecidesACase(t *testing.T) {
	failure := func(seed uint64, count int) *runner.Diff {
		config := runner.Config{Command: play("sorted keys"), Match: only("base/random-sign/1"), Seed: seed, Random: count}
		return run(t, config).Results[0].Failure.Diff
	}
	first := failure(7, 2)
	if diff := cmp.Diff(first, failure(7, 5)); diff != "" {
		t.Errorf("the count changed the case:\n%s", diff)
	}
	if cmp.Equal(first, failure(8, 2)) {
		t.Error("another seed gave the same case")
	}
}

func TestJUnit(t *testing.T) {
	report := run(t, runner.Config{
		Command: play("crashes"), Match: heartbeats, Random: -1,
		KnownFailures: []string{"base/sign/heartbeat/alive", "base/sign/heartbeat/degraded"},
	})
	var text strings.Builder
	if err := report.WriteJUnit(&text); err != nil {
		t.Fatal(err)
	}
	var got struct {
		Suite struct {
			Tests    int      `xml:"tests,attr"`
			Failures int      `xml:"failures,attr"`
			Skipped  int      `xml:"skipped,attr"`
			Reasons  []string `xml:"testcase>skipped"`
		} `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(text.String()), &got); err != nil {
		t.Fatal(err)
	}
	if s := got.Suite; s.Tests != 3 || s.Failures != 1 || s.Skipped != 1 || !strings.Contains(fmt.Sprint(s.Reasons), "stderr: out of <U+001B>[31mluck") {
		t.Errorf("got %+v of\n%s", s, &text)
	}
}

func TestAnAdaptersNameIsSafeToPrint(t *testing.T) {
	report := run(t, runner.Config{Command: play("odd name"), Match: heartbeats, Random: -1})
	var text, junit, document strings.Builder
	if err := errors.Join(report.WriteText(&text, true), report.WriteJUnit(&junit), report.WriteJSON(&document)); err != nil {
		t.Fatal(err)
	}
	if strings.ContainsAny(text.String()+junit.String()+document.String(), "\u009b\u202e") {
		t.Error("a report holds a character that acts on a terminal")
	}
	if size := text.Len() + junit.Len(); size > 4096 {
		t.Errorf("the text and JUnit reports have %d bytes", size)
	}
	var decoded struct{ Adapter string }
	if err := json.Unmarshal([]byte(document.String()), &decoded); err != nil || decoded.Adapter != report.Adapter {
		t.Errorf("the JSON report does not give the name back: %v", err)
	}
}

// recorder keeps what would have failed a test.
type recorder struct {
	*testing.T
	fatal string
}

func (r *recorder) Fatal(args ...any) { r.fatal = fmt.Sprint(args...) }

func TestTestFailsWithTheReport(t *testing.T) {
	r := &recorder{T: t}
	runner.Test(r, runner.Config{Command: play("hex digest"), Match: heartbeats, Random: -1})
	if strings.Count(r.fatal, "FAIL base/") != 2 || !strings.Contains(r.fatal, "3  hex digest") {
		t.Errorf("want two examples and a count of three, got:\n%s", r.fatal)
	}
}

func ExampleDiff_String() {
	fmt.Println(&runner.Diff{Of: "signed text", Offset: 9, Want: "{\"語\":\"a\u2028b\"}", Got: `{"語":"a\u2028b"}`})
	// Output:
	// the signed text differs at byte 9
	// want {"語":"a<U+2028>b"}
	// got  {"語":"a\u2028b"}
	//              ^
}
