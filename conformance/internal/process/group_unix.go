//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the program a process group, so that kill also reaches an
// adapter behind a launcher such as go run or a shell.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func kill(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL) // the group may be gone
	_ = process.Kill()                              // or the program may have left it
}
