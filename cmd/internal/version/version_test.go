package version

import (
	"runtime/debug"
	"testing"
)

func TestDescribe(t *testing.T) {
	const module = "github.com/amfkit/amfkit"
	user := debug.Module{Path: "example.com/user", Version: "v9.0.0"}
	for name, c := range map[string]struct {
		main debug.Module
		deps []*debug.Module
		want string
	}{
		"release":  {main: debug.Module{Path: module, Version: "v0.3.1"}, want: "v0.3.1"},
		"go run":   {main: debug.Module{Path: module, Version: "(devel)"}, want: "devel"},
		"tool":     {main: user, deps: []*debug.Module{{Path: module, Version: "v0.3.1"}}, want: "v0.3.1"},
		"replaced": {main: debug.Module{Path: module, Version: "v0.3.1", Replace: &debug.Module{Path: "../amfkit"}}, want: "devel"},
	} {
		got := describe(&debug.BuildInfo{GoVersion: "go1.26.8", Path: module + "/cmd/amf", Main: c.main, Deps: c.deps})
		if want := c.want + " (go1.26.8)"; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
