package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// child is a server in a process of its own, on a port that the system chose.
type child struct {
	command  *exec.Cmd
	url, dir string
}

var listening = regexp.MustCompile(`listening url=(\S+)`)

func startChild(command *exec.Cmd, dir string) (*child, error) {
	output, err := command.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	var log strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go io.Copy(io.Discard, output) //nolint:errcheck // it ends with the process
			return &child{command, match[1], dir}, nil
		}
		fmt.Fprintln(&log, lines.Text())
	}
	return nil, fmt.Errorf("%s ended: %w\n%s", command.Path, command.Wait(), &log)
}

func (c *child) stop() {
	_ = c.command.Process.Kill() // it fails only if the process has ended
	_ = c.command.Wait()
	os.RemoveAll(c.dir)
}

// peakMegabytes is NaN off Linux.
func (c *child) peakMegabytes() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.command.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		return math.NaN()
	}
	return kibibytes * 1024 / 1e6
}
