package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestProgressRedrawsOneLineAndClearsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		p := &progress{terminal: &terminal, shownAt: time.Now()}
		megabyte := make([]byte, 1e6)
		p.begin("storing", 4e6)
		_, _ = p.Write(megabyte) // too soon to be shown
		time.Sleep(progressInterval)
		_, _ = p.Write(megabyte)
		p.begin("reading", 0)
		time.Sleep(progressInterval)
		_, _ = p.Write(megabyte)
		p.clear()

		want := []string{"", "storing 2.0 MB of 4.0 MB, 50%", "reading 1.0 MB               ", strings.Repeat(" ", 29), ""}
		if diff := cmp.Diff(want, strings.Split(terminal.String(), "\r")); diff != "" {
			t.Error(diff)
		}
	})
}

func TestProgressStaysOutOfFiles(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	if newProgress(log).terminal != io.Discard {
		t.Error("progress would be written to a file")
	}
}
