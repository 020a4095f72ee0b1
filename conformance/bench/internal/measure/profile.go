package measure

import (
	"os"
	"runtime/pprof"
)

// Profiled calls work, and writes its CPU profile to a new file in dir, unless dir is empty.
func Profiled(dir string, work func() error) error {
	if dir == "" {
		return work()
	}
	file, err := os.CreateTemp(dir, "*.prof")
	if err != nil {
		return err
	}
	defer file.Close()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	return work()
}
