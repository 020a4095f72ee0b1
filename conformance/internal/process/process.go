// Package process exchanges lines with a program that may hang, crash or flood.
package process

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

const (
	// maxLine is far above any answer to the runner's requests.
	maxLine = 16 << 20
	// grace is how long a program gets to exit by itself.
	grace = time.Second
)

// ErrTimeout marks a program that gave no answer in time.
var ErrTimeout = errors.New("gave no answer")

// Process is a running program. After any error, the only use left is Kill.
type Process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	lines  *bufio.Scanner
	stderr tail
	exited chan struct{}
}

func Start(command []string) (*Process, error) {
	p := &Process{cmd: exec.Command(command[0], command[1:]...), exited: make(chan struct{})}
	// Unlike StdoutPipe's, a pipe of our own can be read to its end after the exit.
	stdout, childStdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childStdout.Close()
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = childStdout, &p.stderr, grace
	isolate(p.cmd)
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, stdout.Close())
	}
	p.stdout, p.lines = stdout, bufio.NewScanner(stdout)
	p.lines.Buffer(nil, maxLine)
	go func() {
		_ = p.cmd.Wait()    // ProcessState tells how it ended
		kill(p.cmd.Process) // a child that keeps the pipe open would make a crash look like a hang
		close(p.exited)
	}()
	return p, nil
}

// Exchange writes a line, and returns the next one that is not blank.
// An error reads as a sentence of which the program is the subject.
func (p *Process) Exchange(ctx context.Context, request []byte, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w in %v", ErrTimeout, timeout))
	defer cancel()
	answer := make(chan []byte, 1)
	go func() {
		// A program that no longer reads may still have written why.
		_, _ = p.stdin.Write(append(request, '\n'))
		answer <- p.nextLine()
	}()
	select {
	case line := <-answer:
		if line == nil {
			return nil, p.whySilent()
		}
		return line, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (p *Process) nextLine() []byte {
	for p.lines.Scan() {
		if line := bytes.TrimSpace(p.lines.Bytes()); len(line) > 0 {
			return bytes.Clone(line)
		}
	}
	return nil
}

func (p *Process) whySilent() error {
	switch {
	case errors.Is(p.lines.Err(), bufio.ErrTooLong):
		return fmt.Errorf("wrote a line of more than %d MiB", maxLine>>20)
	case p.exitsInTime():
		return fmt.Errorf("ended without an answer (%v)", p.cmd.ProcessState)
	}
	return errors.New("closed its standard output")
}

func (p *Process) exitsInTime() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(grace):
		return false
	}
}

// Close ends the program's input, and kills it unless it then exits.
func (p *Process) Close() {
	_ = p.stdin.Close()
	p.exitsInTime()
	p.Kill()
}

// Kill ends the program and what it started. It returns the end of its standard error.
func (p *Process) Kill() (stderr string) {
	kill(p.cmd.Process)
	<-p.exited
	_ = p.stdout.Close()
	return string(bytes.TrimSpace(p.stderr))
}

// tail keeps the last bytes that are written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const size = 2 << 10
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-size):]
	return len(data), nil
}
