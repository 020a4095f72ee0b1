package measure

import (
	"fmt"
	"runtime"
	"time"
)

// Job is a Contender in this process.
type Job struct {
	// Inputs is how many there are, and Bytes their total size.
	Inputs, Bytes int
	// Do handles input i. An error is a wrong answer, and ends the measurement.
	Do func(i int) error
	// Answer is for comparing with that of another contender.
	Answer string
}

// Over returns the job of calling do on each input.
func Over(inputs [][]byte, do func([]byte) error) *Job {
	return &Job{Inputs: len(inputs), Bytes: TotalSize(inputs), Do: func(i int) error { return do(inputs[i]) }}
}

// TotalSize adds up the lengths of inputs.
func TotalSize(inputs [][]byte) (size int) {
	for _, input := range inputs {
		size += len(input)
	}
	return size
}

// Pass handles each input once.
func (j *Job) Pass() error {
	for i := range j.Inputs {
		if err := j.Do(i); err != nil {
			return fmt.Errorf("input %d: %w", i+1, err)
		}
	}
	return nil
}

// Round makes whole passes, so that every input has the same weight.
func (j *Job) Round(d time.Duration) (Sample, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	var passes int
	var elapsed time.Duration
	for start := time.Now(); passes == 0 || elapsed < d; elapsed = time.Since(start) {
		// Batches grow, so that reading the clock costs short passes nothing.
		for range passes/8 + 1 {
			if err := j.Pass(); err != nil {
				return Sample{}, err
			}
			passes++
		}
	}
	runtime.ReadMemStats(&after)
	return Sample{
		Nanoseconds: float64(elapsed),
		Operations:  float64(passes) * float64(j.Inputs),
		Bytes:       float64(passes) * float64(j.Bytes),
		Allocations: float64(after.Mallocs - before.Mallocs),
		Allocated:   float64(after.TotalAlloc - before.TotalAlloc),
	}, nil
}

// Close does nothing.
func (j *Job) Close() error { return nil }
