package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/cmd/internal/files"
	"github.com/amfkit/amfkit/cmd/internal/records"
)

// inputFlags are those of every command that reads a stream of envelopes.
type inputFlags struct {
	limits amf.Limits
	json   bool
}

func (f *inputFlags) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.limits.MaxSize, "max-size", amf.DefaultMaxSize, "refuse an envelope of more `BYTES`")
	cmd.Flags().IntVar(&f.limits.MaxDepth, "max-depth", amf.DefaultMaxDepth, "refuse nesting of more `LEVELS`")
}

// registerJSON is for commands whose output is a verdict.
func (f *inputFlags) registerJSON(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.json, "json", false, "print a line of JSON for each verdict")
}

// document is one record of an input, with the place to print for it.
type document struct {
	records.Record
	file   string
	output *records.Output
}

func (d document) println(line []byte) {
	d.output.Stdout = append(append(d.output.Stdout, line...), '\n')
}

// handler works on a document. Its error is reported as a refusal of that one.
type handler func(document) error

// each calls handle, on all cores, for each document in the named files or in
// standard input. Its error is errRefused if the input was all that was wrong.
func (f *inputFlags) each(cmd *cobra.Command, paths []string, handle handler) (total records.Tally, err error) {
	if f.limits.MaxSize < 1 || f.limits.MaxDepth < 1 {
		return total, errors.New("--max-size and --max-depth must be above 0")
	}
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	collectLessOften()
	for _, path := range paths {
		tally, failure := f.eachIn(cmd, path, handle)
		total.Accepted += tally.Accepted
		total.Refused += tally.Refused
		err = errors.Join(err, failure)
	}
	if err == nil && total.Refused > 0 {
		err = errRefused
	}
	return total, err
}

// collectLessOften spends some tens of megabytes on speed. Hardly anything stays
// live, so by default the collector would run after every four.
func collectLessOften() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(64 << 20)
	}
}

func (f *inputFlags) eachIn(cmd *cobra.Command, path string, handle handler) (records.Tally, error) {
	input, name, err := openInput(cmd, path)
	if err != nil {
		return records.Tally{}, err
	}
	defer input.Close()
	job := records.Job{
		// Spare workers keep the cores busy while others wait their turn to print.
		Workers: 2 * runtime.GOMAXPROCS(0),
		MaxSize: f.limits.MaxSize,
		Stdout:  cmd.OutOrStdout(),
		Stderr:  cmd.ErrOrStderr(),
		Handle: func(record records.Record, output *records.Output) bool {
			d := document{Record: record, file: name, output: output}
			err := f.checkSize(record)
			if err == nil {
				err = handle(d)
			}
			if err != nil {
				f.reportRefusal(d, err)
			}
			return err == nil
		},
	}
	tally, err := job.Run(files.Text(input))
	if err == nil && tally == (records.Tally{}) {
		var output records.Output
		nothing := document{Record: records.Record{Line: 1, Column: 1}, file: name, output: &output}
		f.reportRefusal(nothing, &amf.Error{Reason: amf.ErrMalformed, Err: errors.New("the input holds no envelope")})
		cmd.PrintErr(string(output.Stderr))
		_, err = job.Stdout.Write(output.Stdout)
		tally.Refused++
	}
	return tally, err
}

func (f *inputFlags) checkSize(record records.Record) error {
	if len(record.Text) <= f.limits.MaxSize {
		return nil
	}
	return &amf.Error{Reason: amf.ErrMalformed, Err: fmt.Errorf("%w of %d bytes; --max-size raises it", amf.ErrTooLarge, f.limits.MaxSize)}
}

// openInput opens a file, or standard input for "-", and gives its name for messages.
func openInput(cmd *cobra.Command, path string) (_ io.ReadCloser, name string, _ error) {
	if path == "-" {
		return io.NopCloser(cmd.InOrStdin()), "<stdin>", nil
	}
	file, err := os.Open(path)
	return file, path, err
}
