package main

import (
	"log"
	"os"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(serverVariable); dir != "" {
		log.Fatal(serveJetStream(dir))
	}
	m.Run()
}

func TestEveryLoadRuns(t *testing.T) {
	t.Chdir("..")
	var printed strings.Builder
	if err := run(t.Context(), options{rounds: 1, agents: 5, dir: t.TempDir()}, &printed); err != nil {
		t.Fatal(err)
	}
	for _, l := range loads {
		if rows := strings.Count(printed.String(), "| "+l.String()+" "); rows != 2 {
			t.Errorf("%d rows for %v in:\n%s", rows, l, &printed)
		}
	}
}
