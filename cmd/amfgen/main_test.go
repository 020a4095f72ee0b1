package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/amfkit/amfkit/gen/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"amfgen": main})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func TestModules(t *testing.T) {
	if testing.Short() {
		t.Skip("building modules is slow")
	}
	runScripts(t, filepath.Join("testdata", "modules"))
}

// runScripts lets scripts run go offline, on the caches of the user. $CHECKOUT is the product's source.
func runScripts(t *testing.T, dir string) {
	t.Helper()
	caches, err := exec.CommandContext(t.Context(), testkit.Tool(t, "go"), "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	build, modules, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	checkout := testkit.Root(t)
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "module": module, "clone": clone, "edit": edit},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "CHECKOUT="+checkout, "GOCACHE="+build, "GOMODCACHE="+modules,
				"GOPROXY=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false")
			return nil
		},
	})
}

// exits runs "exits STATUS PROGRAM ARGS...", since "! exec" does not tell 1 from 2.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if failure, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		status = failure.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the status is %d, want %s", status, args[0])
	}
}

// module runs "module PATH", which makes the current folder a module that uses the checkout.
func module(ts *testscript.TestScript, _ bool, args []string) {
	const product = "github.com/amfkit/amfkit"
	checkout := ts.Getenv("CHECKOUT")
	copyFile(ts, "go.mod")
	copyFile(ts, "go.sum")
	ts.Check(ts.Exec("go", "mod", "edit", "-module="+args[0], "-require="+product+"@v0.0.0",
		"-replace="+product+"="+checkout, "-tool="+product+"/cmd/amfgen"))
}

// clone runs "clone PATH...", which copies files and folders of the checkout, without their tests.
func clone(ts *testscript.TestScript, _ bool, args []string) {
	for _, root := range args {
		ts.Check(fs.WalkDir(os.DirFS(ts.Getenv("CHECKOUT")), root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasSuffix(path, "_test.go") && !strings.Contains(path, "/testdata/") {
				copyFile(ts, path)
			}
			return err
		}))
	}
}

func copyFile(ts *testscript.TestScript, path string) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(path)), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(path), []byte(ts.ReadFile(filepath.Join(ts.Getenv("CHECKOUT"), path))), 0o666))
}

// edit runs "edit FILE OLD NEW", which replaces the first OLD.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s does not hold %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o666))
}
