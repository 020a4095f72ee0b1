package measure

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// Process is a Contender in another process, which speaks lines of JSON. It checks
// its work and prints its answer as a string. It then reads the nanoseconds of a
// round and prints a Sample, until its input ends. See [Serve] and node/serve.mjs.
type Process struct {
	// Answer is for comparing with that of another contender.
	Answer string

	command  *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
	stderr   bytes.Buffer
}

// Start runs command and waits until it is ready.
func Start(command *exec.Cmd) (*Process, error) {
	p := &Process{command: command}
	command.Stderr = &p.stderr
	requests, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	p.requests, p.replies = requests, json.NewDecoder(replies)
	if err := p.replies.Decode(&p.Answer); err != nil {
		return nil, cmp.Or(p.Close(), err)
	}
	return p, nil
}

// Round asks for a round, and waits for it.
func (p *Process) Round(d time.Duration) (s Sample, err error) {
	if _, err = fmt.Fprintln(p.requests, d.Nanoseconds()); err == nil {
		err = p.replies.Decode(&s)
	}
	if err != nil {
		err = cmp.Or(p.Close(), err)
	}
	return s, err
}

// Close ends the process. If that failed, the error is what it printed.
func (p *Process) Close() error {
	if p.command.ProcessState != nil {
		return nil
	}
	p.requests.Close()
	err := p.command.Wait()
	if said := strings.TrimSpace(p.stderr.String()); err != nil && said != "" {
		return errors.New(said)
	}
	return err
}

// Serve is the other end of a [Process].
func Serve(job *Job, requests io.Reader, replies io.Writer) error {
	in, out := json.NewDecoder(requests), json.NewEncoder(replies)
	if err := out.Encode(job.Answer); err != nil {
		return err
	}
	for in.More() {
		var d time.Duration
		if err := in.Decode(&d); err != nil {
			return err
		}
		sample, err := job.Round(d)
		if err != nil {
			return err
		}
		if err := out.Encode(sample); err != nil {
			return err
		}
	}
	return nil
}
