package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/amfkit/amfkit/gen/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"amf": main})
}

func runScripts(t *testing.T, dir string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "write": write, "setenv": setenv},
	})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func TestKeysWithOpenSSLAndNode(t *testing.T) {
	testkit.Tool(t, "openssl")
	testkit.Tool(t, "node")
	runScripts(t, filepath.Join("testdata", "interop"))
}

// exits runs "exits STATUS PROGRAM ARGS...", since "! exec" does not tell 1 from 2.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		failure, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = failure.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the status is %d, want %s", status, args[0])
	}
}

// write runs "write FILE TEXT", where TEXT has Go's escapes.
func write(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(unescape(ts, args[1])), 0o600))
}

// setenv runs "setenv NAME TEXT", where TEXT has Go's escapes.
func setenv(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], unescape(ts, args[1]))
}

func unescape(ts *testscript.TestScript, escaped string) string {
	text, err := strconv.Unquote(`"` + escaped + `"`)
	ts.Check(err)
	return text
}
