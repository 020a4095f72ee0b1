package worker_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/conformance/corpus/internal/worker"
)

func TestMain(m *testing.M) {
	if os.Getenv("SERVE") != "" {
		worker.Serve(shout)
		return
	}
	m.Run()
}

func shout(word string) string {
	switch word {
	case "panic":
		panic("as asked")
	case "overflow":
		return shout(word) + "!"
	}
	return strings.ToUpper(word)
}

func TestACrashFailsOnlyItsRequest(t *testing.T) {
	replies, err := worker.Ask[string](func() *exec.Cmd {
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), "SERVE=1")
		return cmd
	}, []string{"a", "panic", "overflow", "b"})
	if err != nil || len(replies) != 4 {
		t.Fatalf("got %v, %v; want four replies", replies, err)
	}
	if replies[0].Value != "A" || replies[3].Value != "B" {
		t.Errorf("got the answers %q and %q, want A and B", replies[0].Value, replies[3].Value)
	}
	for i, cause := range map[int]string{1: "as asked", 2: "stack exceeds"} {
		if crash := replies[i].Crash; !strings.Contains(crash, cause) || !strings.Contains(crash, "worker_test.go:") {
			t.Errorf("got the crash %q, want %q and its place", crash, cause)
		}
	}
}
