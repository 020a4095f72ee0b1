// Package sections holds the measurements, a file for each.
package sections

import (
	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

// Section is one part of the benchmark. To add one, write its function, list it in
// All, and give it a pair of markers in docs/performance.md.
type Section struct {
	Name string
	Run  func(*session.Session, *report.Report) error
}

// All lists the sections in the order in which they run.
var All = []Section{
	{"open", open},
	{"sign", sign},
	{"variants", variants},
	{"crypto", cryptography},
	{"scaling", scaling},
	{"verify", stream},
	{"validate", validate},
	{"decode", decode},
	{"encode", encode},
	{"generate", generation},
}
