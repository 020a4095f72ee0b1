package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestConformance(t *testing.T) {
	bin := t.TempDir()
	if output, err := exec.Command("go", "build", "-o", filepath.Join(bin, "adapter.exe"), "../../conformance/adapters/go").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	runScripts(t, filepath.Join("testdata", "conformance"))
}
