// Package version tells which build of amfkit a command is.
package version

import (
	"runtime/debug"
	"strings"
)

// String returns the version that the Go toolchain recorded for amfkit's module,
// then the toolchain's own, such as "v0.3.1 (go1.26.8)". A build that has no
// version, such as one by go run, says "devel".
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return describe(info)
}

func describe(info *debug.BuildInfo) string {
	module := moduleOfCommand(info)
	if module.Replace != nil {
		module = module.Replace
	}
	version := module.Version
	if version == "" || version == "(devel)" {
		version = "devel"
	}
	return version + " (" + info.GoVersion + ")"
}

// moduleOfCommand also looks among the dependencies, where the module stands
// when a command is built as another module's tool.
func moduleOfCommand(info *debug.BuildInfo) *debug.Module {
	module := &info.Main
	for _, dependency := range info.Deps {
		if strings.HasPrefix(info.Path, dependency.Path+"/cmd/") {
			module = dependency
		}
	}
	return module
}
