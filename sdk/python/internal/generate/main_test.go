package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFilesAreCurrent(t *testing.T) {
	files, err := derive()
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		got, err := os.ReadFile(path)
		if err != nil {
			t.Errorf("%v; run go generate ./...", err)
		} else if diff := cmp.Diff(string(want), string(got)); diff != "" {
			t.Errorf("%s is stale; run go generate ./... (-want +got):\n%s", path, diff)
		}
	}
	copies, err := os.ReadDir(schemaCopy)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range copies {
		if files[schemaCopy+entry.Name()] == nil {
			t.Errorf("%s is not among the schemas; run go generate ./...", entry.Name())
		}
	}
}
