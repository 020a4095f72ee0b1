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

	built         map[string]string
	nodeInstalled bool
}

// Checkout is the folder of the main module.
func (s *Session) Checkout() string { return filepath.Join(s.Source, "..", "..") }

// Command builds cmd/NAME of the main module, once a run, and returns its path.
func (s *Session) Command(name string) (string, error) {
	return s.build(s.Checkout(), "./cmd/"+name)
}

// Program is like Command for a package that this module's go.mod provides.
func (s *Session) Program(pkg string) (string, error) {
	return s.build(s.Source, pkg, "-tags=peers")
}

func (s *Session) build(dir, pkg string, flags ...string) (string, error) {
	if path, ok := s.built[pkg]; ok {
		return path, nil
	}
	log.Println("building", pkg)
	path := filepath.Join(s.Work, "bin", filepath.Base(pkg))
	args := append([]string{"build", "-buildvcs=false", "-o", path}, flags...)
	if _, err := Run(dir, "go", append(args, pkg)...); err != nil {
		return "", err
	}
	if s.built == nil {
		s.built = map[string]string{}
	}
	s.built[pkg] = path
	return path, nil
}

// Node returns the command that runs a script of the folder node. Scripts and their
// packages are installed in the work folder, so that the checkout stays clean.
func (s *Session) Node(script string, args ...string) (*exec.Cmd, error) {
	dir := filepath.Join(s.Work, "node")
	if !s.nodeInstalled {
		if err := installNode(filepath.Join(s.Source, "node"), dir); err != nil {
			return nil, err
		}
		s.nodeInstalled = true
	}
	return exec.Command("node", append([]string{filepath.Join(dir, script)}, args...)...), nil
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
