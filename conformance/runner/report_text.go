package runner

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/amfkit/amfkit/conformance/adapter"
)

// examples is how many failures of one cause a short report shows.
const examples = 2

const unexpectedPass = "it is listed as a known failure, but passes; remove it from the list"

// WriteText writes the report for people. Unless all is set, it shows only the
// first failures of each cause, and counts the rest.
func (r *Report) WriteText(w io.Writer, all bool) error {
	out := bufio.NewWriter(w)
	var causes []string
	counts := map[string]int{}
	for _, result := range r.Results {
		switch result.Status {
		case UnexpectedPass:
			fmt.Fprintf(out, "FAIL %s\n%s\n", result.Name, indent(unexpectedPass))
		case Failed:
			cause := result.Failure.cause()
			if counts[cause]++; counts[cause] == 1 {
				causes = append(causes, cause)
			}
			if all || counts[cause] <= examples {
				fmt.Fprintf(out, "FAIL %s\n%s\n", result.Name, indent(result.Failure.String()))
			}
		}
	}
	if len(causes) > 0 {
		fmt.Fprintln(out, "Failures by likely cause:")
		for _, cause := range causes {
			fmt.Fprintf(out, "%6d  %s\n", counts[cause], cause)
		}
		fmt.Fprintln(out)
	}
	if r.Stopped != nil {
		fmt.Fprintf(out, "STOPPED\n%s\n", indent(r.Stopped.String()))
	}
	r.writeSummary(out)
	return out.Flush()
}

func (r *Report) writeSummary(out io.Writer) {
	if len(r.Results) > 0 {
		fmt.Fprintf(out, "%s, seed %d\n", printable(shorten(r.Adapter)), r.Seed)
		for _, level := range Levels() {
			fmt.Fprintf(out, "  %-8s %s\n", level, r.describeLevel(level))
		}
	}
	verdict := "FAIL"
	if r.OK() {
		verdict = "PASS"
	}
	fmt.Fprintln(out, verdict)
}

func (r *Report) describeLevel(level Level) string {
	counts := r.tally(level)
	if len(counts) == 0 {
		return "not run"
	}
	text := fmt.Sprint(counts[Passed], " passed")
	for _, other := range []struct {
		status Status
		label  string
	}{{Failed, "failed"}, {KnownFailure, "failed as known"}, {UnexpectedPass, "passed unexpectedly"}} {
		if n := counts[other.status]; n > 0 {
			text += fmt.Sprintf(", %d %s", n, other.label)
		}
	}
	return text
}

// cause returns the name of the first hint.
func (f *Failure) cause() (name string) {
	if len(f.Hints) > 0 {
		name, _, _ = strings.Cut(f.Hints[0], ":")
	}
	return cmp.Or(name, "unknown")
}

// String describes the failure in lines that are safe to print.
func (f *Failure) String() string {
	lines := []string{printable(f.Message)}
	if f.Diff != nil {
		lines = append(lines, f.Diff.String())
	} else if f.Request != nil {
		switch request := f.Request.Value.(type) {
		case *adapter.Sign:
			lines = append(lines, "payload: "+printable(shorten(string(request.Payload.Decode()))))
		case *adapter.Open:
			lines = append(lines, "wire: "+printable(shorten(string(request.Wire.Decode()))))
		}
	}
	for _, hint := range f.Hints {
		lines = append(lines, "likely cause: "+hint)
	}
	for line := range strings.Lines(f.Stderr) {
		lines = append(lines, "stderr: "+printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
	return strings.Join(lines, "\n")
}

func indent(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") + "\n" }
