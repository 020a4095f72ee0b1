package corpus

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen"
)

var (
	schemaFilter  = flag.String("schema", "", "test only the schemas whose names match this `regexp`")
	keepDir       = flag.String("keep", "", "keep the scratch modules in this `folder`")
	seed          = flag.Uint64("seed", 1, "the seed of mutations and random schemas")
	mutationCount = flag.Int("mutations", 20, "the number of mutants of each document")
	randomCount   = flag.Int("random", 100, "the number of random schemas of each draft")
)

// subject is one run of the generator, and the documents to try on its output.
type subject struct {
	name      string
	config    gen.Config // build adds Output, Package and Root
	text      []byte     // the schema, where config names no file
	instances []instance

	generated generation // set by build
}

// instance is a document and what must become of it.
type instance struct {
	name       string
	data       []byte
	valid      bool
	definition string // the entry of $defs to read it as; empty for the root
	variant    string // the definition that a union must choose for it
	synthetic  bool   // made to test limits, so a number may not fit its Go type
}

// begin starts each test of this package.
func begin(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("compiling the corpora takes minutes")
	}
	t.Parallel()
}

// selected applies -schema, and skips the test if that leaves nothing.
func selected(t *testing.T, subjects []*subject) []*subject {
	t.Helper()
	if len(subjects) == 0 {
		t.Fatal("found no schemas")
	}
	filter := must(regexp.Compile(*schemaFilter))(t)
	subjects = slices.DeleteFunc(subjects, func(s *subject) bool { return !filter.MatchString(s.name) })
	if len(subjects) == 0 {
		t.Skip("no schema matches -schema")
	}
	return subjects
}

// wholeCorpus tells whether shares and totals mean anything in this run.
func wholeCorpus() bool { return *schemaFilter == "" }

// must(f())(t) ends the test if f fails.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// readInstances reads the documents in a folder, which may be absent.
func readInstances(t *testing.T, dir string, valid bool) []instance {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil && !os.IsNotExist(err) {
		t.Fatal(err)
	}
	var instances []instance
	for _, entry := range entries {
		data := must(os.ReadFile(filepath.Join(dir, entry.Name())))(t)
		instances = append(instances, instance{name: entry.Name(), data: data, valid: valid})
	}
	return instances
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

var notAlphanumeric = regexp.MustCompile(`[^A-Za-z0-9]+`)

// slug makes a name safe for a file or a package, to the go command too.
func slug(name string) string { return notAlphanumeric.ReplaceAllString(name, "-") }

// brief puts text on one line of bounded length.
func brief[Text string | []byte](text Text) string {
	const limit = 400
	line := strings.Join(strings.Fields(string(text)), " ")
	if len(line) > limit {
		return strings.ToValidUTF8(line[:limit], "") + "..."
	}
	return line
}
