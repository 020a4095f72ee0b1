//go:build !unix

package process

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

func kill(process *os.Process) { _ = process.Kill() } // it may be gone
