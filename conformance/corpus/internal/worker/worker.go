// Package worker answers requests in a child process, as JSON Lines, so that a
// stack overflow or an endless loop fails one request and not the whole run.
package worker

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"
)

const (
	greeting   = "ready\n" // tells a crash at start-up from one in a request
	patience   = time.Minute
	maxStack   = 128 << 20
	maxCrashes = 25
	maxFrames  = 4
)

// Reply is the answer to one request, or the crash that it caused.
type Reply[T any] struct {
	Value T
	Crash string `json:",omitempty"`
}

// Serve answers the requests on standard input until it ends.
func Serve[Request, Answer any](handle func(Request) Answer) {
	debug.SetMaxStack(maxStack)
	debug.SetTraceback("all")
	watchdog := time.AfterFunc(patience, func() { panic("no answer in " + patience.String()) })
	fmt.Print(greeting)
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		watchdog.Reset(patience)
		var request Request
		if err := in.Decode(&request); err != nil {
			log.Fatal(err)
		}
		if err := out.Encode(answer(handle, request)); err != nil {
			log.Fatal(err)
		}
	}
}

func answer[Request, Answer any](handle func(Request) Answer, request Request) (reply Reply[Answer]) {
	defer func() {
		if cause := recover(); cause != nil {
			reply.Crash = summarize(fmt.Sprintf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	return Reply[Answer]{Value: handle(request)}
}

// Ask returns a reply for each request from a program that calls [Serve].
// After a crash it starts the program again for the requests that are left.
func Ask[Answer, Request any](command func() *exec.Cmd, requests []Request) ([]Reply[Answer], error) {
	replies := make([]Reply[Answer], 0, len(requests))
	for crashes := 0; len(replies) < len(requests); crashes++ {
		if crashes == maxCrashes {
			return nil, fmt.Errorf("gave up after %d crashes, the last being %s", crashes, replies[len(replies)-1].Crash)
		}
		more, err := askOnce[Answer](command(), requests[len(replies):])
		if err != nil {
			return nil, err
		}
		replies = append(replies, more...)
	}
	return replies, nil
}

// askOnce returns the replies of one process, up to and including its crash.
func askOnce[Answer, Request any](cmd *exec.Cmd, requests []Request) ([]Reply[Answer], error) {
	var stdin, stderr bytes.Buffer
	encoder := json.NewEncoder(&stdin)
	for _, request := range requests {
		if err := encoder.Encode(request); err != nil {
			return nil, err
		}
	}
	cmd.Stdin, cmd.Stderr = &stdin, &stderr
	output, exit := cmd.Output()
	output, started := bytes.CutPrefix(output, []byte(greeting))
	if !started {
		return nil, errors.Join(fmt.Errorf("%s did not start: %s", cmd.Path, summarize(stderr.String())), exit)
	}
	var replies []Reply[Answer]
	for decoder := json.NewDecoder(bytes.NewReader(output)); len(replies) < len(requests); {
		var reply Reply[Answer]
		if err := decoder.Decode(&reply); errors.Is(err, io.EOF) {
			return append(replies, Reply[Answer]{Crash: fmt.Sprintf("%v: %s", exit, summarize(stderr.String()))}), nil
		} else if err != nil {
			return nil, fmt.Errorf("%s printed something that is no reply: %w", cmd.Path, err)
		}
		replies = append(replies, reply)
	}
	return replies, nil
}

// summarize cuts a crash report down to its first line and the innermost
// places that lie outside the runtime and this package.
func summarize(report string) string {
	lines := strings.Split(report, "\n")
	kept := []string{lines[0]}
	for _, line := range lines {
		isPlace := strings.HasPrefix(line, "\t") && strings.Contains(line, ".go:")
		if isPlace && len(kept) <= maxFrames && !strings.Contains(line, "runtime/") && !strings.Contains(line, "/worker.go:") {
			place, _, _ := strings.Cut(line, " +0x")
			kept = append(kept, place)
		}
	}
	return strings.Join(kept, "\n")
}
