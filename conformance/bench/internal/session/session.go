// Package session holds what the sections of one run share: settings, folders and programs.
package session

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/amfkit/amfkit/conformance/bench/internal/dataset"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
)

// Session is one run of the benchmark.
type Session struct {
	// Source is this module's folder. Work is for what is built, and is kept between runs.
	Source, Work string
	Plan         measure.Plan
	// OnlyOurs leaves the peers out.
	OnlyOurs bool
	// Profiles is the folder for CPU profiles of our side, or empty.
	Profiles string
	// StreamSize is the bytes of JSON Lines that amf verify reads.
	StreamSize int
	// MCP is the path of the Model Context Protocol's schema.
	MCP string
	// Groups reads the chosen data sets.
	Groups func() ([]dataset.Group, error)
	// Wants tells whether the data set or traffic size of that name was chosen.
	Wants func(name string) bool

	made map[string]string
}

// Once returns the path that create gives, and calls that only once a run for each name.
func (s *Session) Once(name string, create func() (path string, _ error)) (string, error) {
	if path, ok := s.made[name]; ok {
		return path, nil
	}
	path, err := create()
	if err != nil {
		return "", err
	}
	if s.made == nil {
		s.made = map[string]string{}
	}
	s.made[name] = path
	return path, nil
}

// Checkout is the folder of the main module.
func (s *Session) Checkout() string { return filepath.Join(s.Source, "..", "..") }

// Command builds cmd/NAME of the main module, once a run, and returns its path.
func (s *Session) Command(name string) (string, error) {
	return s.build(s.Checkout(), "./cmd/"+name)
}

// Program is like Command for a package that this module's go.mod provides.
func (s *Session) Program(pkg string) (string, error) {
	return s.build(s.Source, pkg)
}

func (s *Session) build(dir, pkg string) (string, error) {
	return s.Once(pkg, func() (string, error) { return s.Build(dir, pkg) })
}

// Build compiles the program pkg of the module in dir, and returns its path in the work folder.
func (s *Session) Build(dir, pkg string) (string, error) {
	path := filepath.Join(s.Work, "bin", filepath.Base(pkg))
	log.Println("building", path)
	_, err := Run(dir, "go", "build", "-buildvcs=false", "-tags=peers", "-o", path, pkg)
	return path, err
}

// Node returns the command that runs a script of the folder node. Scripts and their
// packages are installed in the work folder, so that the checkout stays clean.
func (s *Session) Node(script string, args ...string) (*exec.Cmd, error) {
	dir, err := s.Once("node", func() (string, error) {
		dir := filepath.Join(s.Work, "node")
		return dir, installNode(filepath.Join(s.Source, "node"), dir)
	})
	return exec.Command("node", append([]string{filepath.Join(dir, script)}, args...)...), err
}

func installNode(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.IsDir() {
			continue
		}
		content, err := os.ReadFile(filepath.Join(from, entry.Name()))
		if err == nil {
			err = WriteFile(filepath.Join(to, entry.Name()), content)
		}
		if err != nil {
			return err
		}
	}
	if _, err := Run(to, "npm", "ls"); err == nil {
		return nil
	}
	log.Println("installing ajv")
	_, err = Run(to, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	return err
}

// Pack writes inputs to a file in the work folder for another process, and returns its path.
func (s *Session) Pack(name string, inputs [][]byte) (string, error) {
	path := filepath.Join(s.Work, "inputs", name)
	return path, WriteFile(path, dataset.Pack(inputs))
}

// WriteFile also makes the file's folder.
func WriteFile(path string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
}

// Run runs a program in dir and returns its output. An error holds what it complained of.
func Run(dir, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = dir, &stderr
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, strings.TrimSpace(stderr.String()))
	}
	return string(output), err
}
