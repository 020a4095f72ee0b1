// Package scratch generates code for data sets, and builds the programs that time it,
// in a module in the work folder.
package scratch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/amfkit/amfkit/conformance/bench/internal/dataset"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

// modulePath lies below the benchmark's, so that it may import internal packages.
const modulePath = "github.com/amfkit/amfkit/conformance/bench/scratch"

// Module is the scratch module. A workspace gives it the benchmark's pinned requirements.
type Module struct {
	session *session.Session
	dir     string
}

// Open makes the module, or takes up that of an earlier run.
func Open(s *session.Session) (*Module, error) {
	m := &Module{session: s, dir: filepath.Join(s.Work, "scratch")}
	return m, errors.Join(
		session.WriteFile(filepath.Join(m.dir, "go.mod"), []byte("module "+modulePath+"\n\ngo 1.26.0\n")),
		session.WriteFile(filepath.Join(m.dir, "go.work"), fmt.Appendf(nil, "go 1.26.0\n\nuse .\nuse %q\n", s.Source)),
	)
}

var unfitForImport = regexp.MustCompile(`[^a-z0-9]+`)

// folderName fits in an import path, and differs between sets of the same name.
func folderName(set dataset.Set) string {
	sum := sha256.Sum256([]byte(set.Schema))
	return fmt.Sprintf("%x-%s", sum[:4], unfitForImport.ReplaceAllString(strings.ToLower(set.Name), "_"))
}

// JobName is how a worker knows the job of one contender on one set.
func JobName(contender string, set dataset.Set) string { return contender + "/" + folderName(set) }
