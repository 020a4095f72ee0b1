package files_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/cmd/internal/files"
)

func TestText(t *testing.T) {
	for input, want := range map[string]string{
		"":                      "",
		"{\xff}":                "{\xff}",
		"é":                     "é",
		"\ufeff{\xff}":          "{\xff}",
		"\xff\xfe{\x00\xe9\x00": "{é",
		"\xfe\xff\x00{\x00\xe9": "{é",
	} {
		if got, err := io.ReadAll(files.Text(strings.NewReader(input))); string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", input, got, err, want)
		}
	}
}

func TestUpdate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := files.Create(path, []byte("a"), 0o600); err != nil {
		t.Fatal(err)
	}
	if files.Create(path, []byte("x"), 0o600) == nil {
		t.Error("Create overwrote a file")
	}
	failure := errors.New("no")
	if err := files.Update(path, func([]byte) ([]byte, error) { return nil, failure }); !errors.Is(err, failure) {
		t.Errorf("got %v, want the failure of the change", err)
	}
	err := files.Update(path, func(old []byte) ([]byte, error) {
		if files.Update(path, func([]byte) ([]byte, error) { return []byte("x"), nil }) == nil {
			t.Error("two updates ran at once")
		}
		return append(old, 'b'), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := files.ReadText(path); string(got) != "ab" {
		t.Errorf("got %q, %v; want ab", got, err)
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the mode was not kept: %v, %v", info, err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestEndlessTextIsRefused(t *testing.T) {
	const want = "zeros is larger than the limit of 64 MiB"
	if _, err := files.ReadAllText(endless{}, "zeros"); err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}
