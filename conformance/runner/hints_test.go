package runner_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/conformance/runner"
)

func run(t *testing.T, config runner.Config) *runner.Report {
	t.Helper()
	report, err := runner.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func causes(failure *runner.Failure) (names []string) {
	if failure == nil {
		return nil
	}
	for _, hint := range failure.Hints {
		name, _, _ := strings.Cut(hint, ":")
		names = append(names, name)
	}
	return names
}

func only(name string) *regexp.Regexp { return regexp.MustCompile("^" + regexp.QuoteMeta(name) + "$") }

// The faulty adapters differ from this one by their fault alone.
func TestPlainAdapterPassesBase(t *testing.T) {
	runner.Test(t, runner.Config{Command: play("plain"), Random: 20})
}

func TestFaultIsTheCommonestCause(t *testing.T) {
	for fault, want := range map[string]string{
		"sorted keys":        "member order",
		"HTML escaping":      "HTML escaping",
		"1.0":                "number spelling",
		"hex digest":         "hex digest",
		"accepts everything": "signature not checked",
		"drops null":         "dropped null",
		"raw bytes":          "raw bytes verified",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			report := run(t, runner.Config{Command: play(fault), Random: 10})
			failed, explained := 0, 0
			for _, result := range report.Results {
				if result.Status == runner.Failed {
					failed++
				}
				if slices.Contains(causes(result.Failure), want) {
					explained++
				}
			}
			if report.OK() || report.Stopped != nil || explained*10 < failed*9 {
				t.Errorf("%d of %d failures have the cause %q; stopped: %v", explained, failed, want, report.Stopped)
			}
		})
	}
}

func TestCauseAndFirstDifference(t *testing.T) {
	type outcome struct {
		Causes    []string
		Want, Got string // from the first difference on
	}
	for _, c := range []struct {
		fault, name string
		want        outcome
	}{
		{"sorted keys", "base/sign/task-request", outcome{[]string{"member order"}, "sender", "payloa"}},
		{"HTML escaping", "base/sign/string/html", outcome{[]string{"HTML escaping"}, "<", `\u003c`}},
		{"HTML escaping", "base/open/as-sent", outcome{[]string{"HTML escaping"}, "<b>", `\u003cb`}},
		{"HTML and hex", "base/sign/string/html", outcome{[]string{"HTML escaping", "hex digest"}, "<", `\u003c`}},
		{"1.0", "base/sign/heartbeat/load-1", outcome{[]string{"number spelling"}, "}}", ".0}}"}},
		{"drops null", "base/sign/task-request/input-null", outcome{[]string{"dropped null"}, `,"input":null`, "}}"}},
		{"upper-case escapes", "base/sign/string/controls", outcome{[]string{"string escaping"}, "f", "F"}},
		{"upper-case signature", "base/sign/task-request", outcome{[]string{"signature spelling"}, "a0895e", "A0895E"}},
		{"line ending", "base/sign/event", outcome{[]string{"envelope spelling"}, "", "\n"}},
		{"alters the message", "base/open/as-sent", outcome{[]string{"member order", "HTML escaping"}, "sender", "payloa"}},
		{"hidden text", "base/sign/event", outcome{Causes: []string{"unknown text or key"}}},
		{"broken box", "seal/random-sign/0", outcome{Causes: []string{"sealed box"}}},
		{"never seals", "seal/random-sign/0", outcome{Causes: []string{"sealed box"}}},
		{"never seals", "seal/sign/broadcast", outcome{Causes: []string{"sealed broadcast"}}},
		{"wrong reason", "strict/open/schema/no-id", outcome{Causes: []string{"order of checks"}}},
		{"claims strict", "strict/open/schema/load-above-1", outcome{Causes: []string{"schema not checked"}}},
		{"claims strict", "strict/sign/integer-beyond-a-double", outcome{Causes: []string{"integer changed"}}},
		{"claims strict", "base/open/as-sent", outcome{Causes: []string{"adapter protocol"}}},
	} {
		t.Run(c.fault+"/"+c.name, func(t *testing.T) {
			failure := run(t, runner.Config{Command: play(c.fault), Match: only(c.name), Random: 1}).Results[0].Failure
			if failure == nil {
				t.Fatal("the case passed")
			}
			got := outcome{Causes: causes(failure)}
			if d := failure.Diff; d != nil {
				got.Want, got.Got = from(d.Want, d.Offset, len(c.want.Want)), from(d.Got, d.Offset, len(c.want.Got))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("-want +got:\n%s\n%s", diff, failure)
			}
		})
	}
}

func from(text string, offset, size int) string { return text[offset:min(offset+size, len(text))] }
