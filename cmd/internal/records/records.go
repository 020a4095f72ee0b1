// Package records cuts a stream into JSON documents and works on them in
// parallel. It takes JSON Lines, indented documents and any mix of the two. It
// only finds where each ends: a broken one is a record too, and costs no other.
package records

import (
	"errors"
	"io"
	"sync"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Record is one document, or what stands in the place of one.
type Record struct {
	// Text may be cut short, but only if it is still longer than [Job.MaxSize].
	Text []byte
	// Line and Column say where it begins, counting from 1.
	Line, Column int
}

// Position returns the line and column in the stream of an offset in the text.
func (r Record) Position(offset int) (line, column int) {
	line, column = jsonrt.Position(r.Text, offset)
	if line == 1 {
		column += r.Column - 1
	}
	return r.Line + line - 1, column
}

// Output collects what is to be printed for some records. Append to it.
type Output struct {
	Stdout, Stderr []byte
}

// Job is work to be done on each record of a stream.
type Job struct {
	// Handle is called on up to Workers goroutines at once, and tells whether
	// it accepted the record. Output keeps the order of the stream.
	Handle  func(Record, *Output) bool
	Workers int
	// MaxSize bounds the memory that one record takes.
	MaxSize        int
	Stdout, Stderr io.Writer
}

// Tally counts records.
type Tally struct {
	Accepted, Refused int
}

// Run handles every record of r. It stops early only if reading or writing fails.
func (job Job) Run(r io.Reader) (Tally, error) {
	run := run{Job: job, input: splitter{reader: r, maxSize: job.MaxSize, line: 1, column: 1}, written: make(chan error, 1)}
	run.written <- nil
	var workers sync.WaitGroup
	for range max(job.Workers, 1) {
		workers.Go(run.work)
	}
	workers.Wait()
	err := <-run.written
	if err == nil && !errors.Is(run.input.err, io.EOF) {
		err = run.input.err
	}
	return run.tally, err
}

type run struct {
	Job
	reading sync.Mutex
	input   splitter
	// written gets the outcome of writing the latest batch. Each batch waits
	// for that of the one before, which also guards tally.
	written chan error
	tally   Tally
}

func (r *run) work() {
	var (
		batch  []Record
		output Output
	)
	for {
		r.reading.Lock()
		clear(batch)
		batch = r.input.nextBatch(batch[:0])
		before, written := r.written, make(chan error, 1)
		r.written = written
		r.reading.Unlock()

		accepted := 0
		output = Output{Stdout: output.Stdout[:0], Stderr: output.Stderr[:0]}
		for _, record := range batch {
			if r.Handle(record, &output) {
				accepted++
			}
		}

		err := <-before
		if err == nil {
			r.tally.Accepted += accepted
			r.tally.Refused += len(batch) - accepted
			err = errors.Join(write(r.Stdout, output.Stdout), write(r.Stderr, output.Stderr))
		}
		if written <- err; err != nil || len(batch) == 0 {
			return
		}
	}
}

func write(w io.Writer, text []byte) (err error) {
	if len(text) > 0 {
		_, err = w.Write(text)
	}
	return err
}
