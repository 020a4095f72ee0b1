package measure

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"time"
)

// PeakMemory runs command and returns the most megabytes that it had resident, or NaN
// off Linux. It polls, because the figure of getrusage starts at this process's own peak.
func PeakMemory(command *exec.Cmd) (megabytes float64, _ error) {
	if err := command.Start(); err != nil {
		return 0, err
	}
	done := make(chan error)
	go func() { done <- command.Wait() }()
	megabytes = math.NaN()
	for tick := time.Tick(20 * time.Millisecond); ; {
		select {
		case err := <-done:
			return megabytes, err
		case <-tick:
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			_, rest, _ := strings.Cut(string(status), "VmHWM:")
			var kibibytes float64
			if _, err := fmt.Sscan(rest, &kibibytes); err == nil {
				megabytes = kibibytes * 1024 / 1e6
			}
		}
	}
}
