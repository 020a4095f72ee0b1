package sections

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/amfkit/amfkit/conformance/bench/internal/envelope"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
	"github.com/amfkit/amfkit/conformance/vectors"
)

const (
	// streamCores is what amf verify may use, so that machines can be compared.
	streamCores = 2
	// streamRuns is few, because each takes seconds.
	streamRuns = 2
	// checkedBytes is the length of the stream on which verdicts and their order are checked.
	checkedBytes = 20e6
)

func stream(s *session.Session, out *report.Report) error {
	table := out.NewTable(fmt.Sprintf("`amf verify` on %d MB of JSON Lines", s.StreamSize/1e6), "size",
		"`amf.Open` on one core, MB/s", "`amf verify`, MB/s", "ratio", "with `--json`, MB/s", "ratio", "peak memory, MB")
	return eachTraffic(s, func(t *traffic) error {
		program, err := s.Command("amf")
		if err != nil {
			return err
		}
		if err := t.checkVerify(program); err != nil {
			return fmt.Errorf("amf verify, %s: %w", t.size, err)
		}
		path := filepath.Join(s.Work, "stream.jsonl")
		defer os.Remove(path)
		size, err := writeRepeated(path, t.lines(), s.StreamSize)
		if err != nil {
			return err
		}
		var oneCore, peak float64
		rates := make([]float64, 2)
		for range streamRuns {
			rate, err := t.oneCoreRate(s)
			if err != nil {
				return err
			}
			oneCore = max(oneCore, rate)
			for i, args := range [][]string{{path}, {"--json", path}} {
				start := time.Now()
				megabytes, err := measure.PeakMemory(verifyCommand(program, args...))
				if err != nil {
					return fmt.Errorf("amf verify, %s: %w", t.size, err)
				}
				rates[i], peak = max(rates[i], float64(size)/1e6/time.Since(start).Seconds()), max(peak, megabytes)
			}
		}
		table.Add(t.size, report.Number(oneCore), report.Number(rates[0]), report.Ratio(rates[0]/oneCore),
			report.Number(rates[1]), report.Ratio(rates[1]/oneCore), report.Number(peak))
		out.Expect(report.Speedup("`amf verify` on two cores against `amf.Open` on one, "+t.size, rates[0]/oneCore, 1.7, 0))
		out.Expect(report.AtMost("`amf verify`, peak memory, "+t.size, peak, 100, " MB"))
		return nil
	})
}

// oneCoreRate keeps the collector off the second core too.
func (t *traffic) oneCoreRate(s *session.Session) (float64, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	r, err := s.Compare("verify "+t.size, session.Ours("amf.Open", opening(t.wires, t.secret)))
	if err != nil {
		return 0, err
	}
	return r[0].Rate(), nil
}

func (t *traffic) lines() []byte { return append(bytes.Join(t.wires, []byte("\n")), '\n') }

func verifyCommand(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, append([]string{"verify"}, args...)...)
	command.Env = append(os.Environ(), "AMF_SECRET="+vectors.TrafficSecret, fmt.Sprint("GOMAXPROCS=", streamCores))
	return command
}

// checkVerify wants a verdict for each line, in order, and the one forgery refused.
func (t *traffic) checkVerify(program string) error {
	half := bytes.Repeat(t.lines(), checkedBytes/2/len(t.lines())+1)
	forgedLine := bytes.Count(half, []byte("\n")) + 1
	command := verifyCommand(program, "--json")
	command.Stdin = bytes.NewReader(slices.Concat(half, envelope.Forge(t.wires[0]), []byte("\n"), half))
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		return errors.Join(errors.New("want exit status 1 for a forgery"), err)
	}
	line := 0
	for text := range bytes.Lines(output) {
		line++
		var verdict struct {
			OK   bool
			Line int
		}
		if json.Unmarshal(text, &verdict) != nil || verdict.Line != line || verdict.OK == (line == forgedLine) {
			return fmt.Errorf("line %d has the verdict %s", line, text)
		}
	}
	if want := 2*forgedLine - 1; line != want {
		return fmt.Errorf("%d verdicts for %d lines", line, want)
	}
	return nil
}

// writeRepeated writes block until the file has the least size, and returns its size.
func writeRepeated(path string, block []byte, least int) (size int, err error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	for ; size < least; size += len(block) {
		if _, err := file.Write(block); err != nil {
			return 0, err
		}
	}
	return size, file.Sync() // or the kernel would be writing during the measurement
}
