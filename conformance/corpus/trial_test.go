package corpus

import (
	"fmt"
	"math"
	"math/big"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/conformance/corpus/internal/probe"
	"github.com/amfkit/amfkit/conformance/corpus/internal/worker"
	"github.com/amfkit/amfkit/gen/testkit"
)

// maxShown is how many failures of one schema are printed.
const maxShown = 3

// trial is one instance put through the code of one subject.
type trial struct {
	subject *subject
	instance

	wrongVerdict string // all entry points agree, but not with the instance
	fault        string // anything else that went wrong
	outOfRange   bool
}

func (tr trial) passed() bool { return tr.wrongVerdict+tr.fault == "" }

// ownInstances is the usual argument of [module.try].
func ownInstances(s *subject) []instance { return s.instances }

// try puts instances through the generated code and through gen.Compile.
func (m *module) try(t *testing.T, instancesOf func(*subject) []instance) []trial {
	t.Helper()
	var (
		trials          []trial
		probes          []probe.Request
		interpretations []interpretation
	)
	for _, s := range m.subjects {
		for _, in := range instancesOf(s) {
			trials = append(trials, trial{subject: s, instance: in})
			probes = append(probes, probe.Request{Type: s.key(in), Data: in.data})
			interpretations = append(interpretations, interpretation{m.configFor(t, s, in.definition), in.data})
		}
	}
	driver := func() *exec.Cmd { return exec.CommandContext(t.Context(), m.driver()) }
	outcomes := must(worker.Ask[probe.Outcome](driver, probes))(t)
	verdicts := askSelf[verdict](t, "interpret", interpretations)
	for i := range trials {
		switch {
		case outcomes[i].Crash != "":
			trials[i].fault = "the generated code crashed: " + outcomes[i].Crash
		case verdicts[i].Crash != "":
			trials[i].fault = "gen.Compile or its validator crashed: " + verdicts[i].Crash
		default:
			trials[i].judge(outcomes[i].Value, verdicts[i].Value)
		}
	}
	return trials
}

func (tr *trial) judge(got probe.Outcome, interpreted verdict) {
	accepted := got.CheckError == ""
	if accepted != tr.valid {
		tr.wrongVerdict = "ValidateT wrongly " + said(got.CheckError)
	}
	tr.outOfRange = accepted && tr.synthetic && got.OutOfRange != nil && mayBeOutOfRange(got.OutOfRange.Number)
	switch {
	case interpreted.CompileError != "":
		tr.fault = "gen.Compile fails: " + brief(interpreted.CompileError)
	case accepted != (interpreted.Refusal == ""):
		tr.fault = "ValidateT " + said(got.CheckError) + ", but gen.Compile " + said(interpreted.Refusal)
	case accepted != (got.DecodeError == "") && !tr.outOfRange:
		tr.fault = "ValidateT " + said(got.CheckError) + ", but UnmarshalJSON " + said(got.DecodeError)
	case got.Touched:
		tr.fault = "UnmarshalJSON failed, yet changed its target"
	case got.DecodeError == "":
		tr.fault = tr.judgeDecoded(got)
	}
}

func (tr *trial) judgeDecoded(got probe.Outcome) string {
	if got.EncodeError != "" {
		return "MarshalJSON " + said(got.EncodeError)
	}
	if diff := testkit.DiffJSON(tr.data, got.Encoded); diff != "" {
		return "the round trip differs " + brief(diff)
	}
	// A number just inside a bound can be rounded onto it by its float64.
	if got.ValidateError != "" && (!tr.synthetic || !holdsInexactNumber(tr.data)) {
		return "the decoded value's Validate " + said(got.ValidateError)
	}
	if tr.variant != "" {
		if want := tr.subject.typeName(tr.variant); got.Variant != want {
			return fmt.Sprintf("the union holds %q, want %q", got.Variant, want)
		}
	}
	return ""
}

func said(refusal string) string {
	if refusal == "" {
		return "accepts it"
	}
	return "refuses it (" + brief(strings.TrimPrefix(refusal, "error: ")) + ")"
}

// mayBeOutOfRange is false for a number that int64 and float64 both have room for.
func mayBeOutOfRange(number string) bool {
	value, err := strconv.ParseFloat(number, 64) // fails where the number is too long to be shown whole
	return err != nil || math.Abs(value) >= 1<<53
}

var stringOrNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?[0-9][-+.0-9eE]*`)

// holdsInexactNumber tells whether passing through a float64 would change a number of a document.
func holdsInexactNumber(document []byte) bool {
	for _, token := range stringOrNumber.FindAllString(string(document), -1) {
		if exact, isNumber := new(big.Rat).SetString(token); isNumber {
			double, _ := exact.Float64()
			written, finite := new(big.Rat).SetString(strconv.FormatFloat(double, 'g', -1, 64))
			if !finite || written.Cmp(exact) != 0 {
				return true
			}
		}
	}
	return false
}

// requireAll reports the trials that did not pass, and logs the totals.
func requireAll(t *testing.T, trials []trial) {
	t.Helper()
	reportFailures(t, trials)
	var passed, valid, outOfRange int
	for _, tr := range trials {
		if tr.passed() {
			passed++
		}
		if tr.valid {
			valid++
		}
		if tr.outOfRange {
			outOfRange++
		}
	}
	t.Logf("%d of %d documents pass; %d are valid, and %d of those hold a number beyond its Go type",
		passed, len(trials), valid, outOfRange)
}

func reportFailures(t *testing.T, trials []trial) {
	t.Helper()
	var order []*subject
	failures := map[*subject][]string{}
	for _, tr := range trials {
		if tr.passed() {
			continue
		}
		if failures[tr.subject] == nil {
			order = append(order, tr.subject)
		}
		cause := strings.Trim(tr.wrongVerdict+"; "+tr.fault, "; ")
		failures[tr.subject] = append(failures[tr.subject], fmt.Sprintf("%s: %s\n  document: %s", tr.name, cause, brief(tr.data)))
	}
	for _, s := range order {
		all := failures[s]
		s.report(t, fmt.Sprintf("%d failed\n%s", len(all), strings.Join(all[:min(len(all), maxShown)], "\n")))
	}
}

// rawShare returns the share of declared properties that are held as raw JSON
// although their schemas constrain them, and where those are.
func (m *module) rawShare(t *testing.T) (share float64, locations []string) {
	t.Helper()
	declared := 0
	for _, s := range m.subjects {
		declared += s.generated.Properties
		locations = append(locations, s.generated.RawProperties...)
	}
	if declared == 0 && wholeCorpus() {
		t.Fatal("the generator counted no properties")
	}
	share = float64(len(locations)) / float64(max(declared, 1))
	t.Logf("%d of %d declared properties are raw JSON: %.2f%%", len(locations), declared, 100*share)
	m.write(t, m.dir+"/raw-properties.txt", strings.Join(locations, "\n"))
	return share, locations
}
