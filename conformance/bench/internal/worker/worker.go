// Package worker is the body of the programs that time generated code. Each process
// runs one job on one data set, so that no contender inherits another's heap.
package worker

import (
	"errors"
	"flag"
	"log"
	"os"

	"github.com/amfkit/amfkit/conformance/bench/internal/dataset"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
)

// Input is what a job works on.
type Input struct {
	// Documents are all valid. Of the Probes, many are not.
	Documents, Probes [][]byte
}

// Setup makes a job, after checking what a mere pass would not.
type Setup func(Input) (*measure.Job, error)

// Main serves the job that the command line names: [-profiles DIR] JOB DOCUMENTS [PROBES].
func Main(jobs map[string]Setup) {
	log.SetFlags(0)
	profiles := flag.String("profiles", "", "the folder for a CPU profile")
	flag.Parse()
	job, err := prepare(jobs[flag.Arg(0)])
	if err == nil {
		err = measure.Profiled(*profiles, func() error { return measure.Serve(job, os.Stdin, os.Stdout) })
	}
	if err != nil {
		log.Fatal(err)
	}
}

func prepare(setup Setup) (_ *measure.Job, err error) {
	if setup == nil {
		return nil, errors.New("the generator failed, or its output does not compile")
	}
	var input Input
	if input.Documents, err = dataset.ReadPacked(flag.Arg(1)); err != nil {
		return nil, err
	}
	if flag.NArg() > 2 {
		if input.Probes, err = dataset.ReadPacked(flag.Arg(2)); err != nil {
			return nil, err
		}
	}
	job, err := setup(input)
	if err != nil {
		return nil, err
	}
	return job, job.Pass()
}
