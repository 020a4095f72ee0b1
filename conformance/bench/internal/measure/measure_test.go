package measure

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// TestMain lets the test binary stand in for a worker.
func TestMain(m *testing.M) {
	role := os.Getenv("MEASURE_WORKER")
	if role == "" {
		os.Exit(m.Run())
	}
	job := Over([][]byte{[]byte("ab"), []byte("cdef")}, func([]byte) error {
		if role == "wrong" {
			return errors.New("wrong answer")
		}
		return nil
	})
	job.Answer = "101"
	if err := Serve(job, os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func startWorker(t *testing.T, role string) *Process {
	t.Helper()
	t.Setenv("MEASURE_WORKER", role)
	p, err := Start(exec.Command(os.Args[0]))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	return p
}

func TestProcessReportsItsAnswerAndRounds(t *testing.T) {
	p := startWorker(t, "right")
	s, err := p.Round(time.Millisecond)
	if err != nil || p.Answer != "101" || s.Bytes != 3*s.Operations || s.Nanoseconds < 1e6 {
		t.Errorf("got answer %q, sample %+v, error %v", p.Answer, s, err)
	}
}

func TestProcessReportsAWrongAnswer(t *testing.T) {
	if _, err := startWorker(t, "wrong").Round(0); fmt.Sprint(err) != "input 1: wrong answer" {
		t.Errorf("got %v", err)
	}
}

type scripted struct {
	name  string
	times []float64
	turns *strings.Builder
}

func (s *scripted) Round(time.Duration) (Sample, error) {
	s.turns.WriteString(s.name)
	sample := Sample{Nanoseconds: s.times[0], Operations: 10, Bytes: 500, Allocations: 20}
	s.times = s.times[1:]
	return sample, nil
}

func (s *scripted) Close() error { return nil }

func TestInterleaveKeepsTheBestRoundAfterWarmingUp(t *testing.T) {
	var turns strings.Builder
	got, err := Plan{Each: time.Second, Rounds: 3}.Interleave([]Contender{
		&scripted{"a", []float64{10, 90, 40, 70}, &turns},
		&scripted{"b", []float64{900, 50, 80, 60}, &turns},
	})
	if err != nil || turns.String() != "abababab" {
		t.Errorf("got turns %s, error %v", &turns, err)
	}
	want := []Result{{Nanoseconds: 4, Bytes: 50, Allocations: 2}, {Nanoseconds: 5, Bytes: 50, Allocations: 2}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestJobCountsAllocations(t *testing.T) {
	kept := make([][]byte, 100)
	job := &Job{Inputs: len(kept), Do: func(i int) error {
		kept[i] = make([]byte, 1024)
		return nil
	}}
	s, err := job.Round(0)
	if err != nil || s.Operations != 100 || s.Allocations < 100 || s.Allocated < 100*1024 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestGeometricMeanLeavesOutWhatIsMissing(t *testing.T) {
	if mean, used := GeometricMean([]float64{2, math.NaN(), 8}); math.Abs(mean-4) > 1e-9 || used != 2 {
		t.Errorf("got %v of %d values, want 4 of 2", mean, used)
	}
}
