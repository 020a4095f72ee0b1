// Package testkit supports this module's tests: it finds the checkout, the
// corpora and outside programs, and makes seeded JSON input. It is not part of
// the product's API.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Root returns the absolute path of the checkout, also when called from a
// module nested in it. Call it before changing the working directory.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatalf("finding the checkout: %v", err)
	}
	for !exists(filepath.Join(dir, "go.mod")) || !exists(filepath.Join(dir, "gen", "testkit")) {
		parent := filepath.Dir(dir)
		if parent == dir {
			t.Fatal("the working directory is not inside the amfkit checkout")
		}
		dir = parent
	}
	return dir
}

// Corpus returns the absolute path of ../shared/corpora/name beside the
// checkout. Where that is absent it skips the test, or fails it when CI=true.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", "corpora", name)
	if !exists(path) {
		missing(t, "corpus "+name+" is not at "+path)
	}
	return path
}

// Tool returns the path of a program on PATH. Where that is absent it skips
// the test, or fails it when CI=true.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(t, "program "+name+" is not on PATH")
	}
	return path
}

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s, and CI=true requires it", what)
	} else {
		t.Skip(what)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
