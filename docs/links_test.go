package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen/testkit"
)

var (
	inlineCode   = regexp.MustCompile("`[^`]*`")
	relativeLink = regexp.MustCompile(`\]\(([^):]+)\)`)
)

func manual(t *testing.T) []string {
	t.Helper()
	pages, err := fs.Glob(os.DirFS(testkit.Root(t)), "docs/*.md")
	if len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	return pages
}

func TestLinksLeadSomewhere(t *testing.T) {
	checkout := os.DirFS(testkit.Root(t))
	for _, source := range append(manual(t), "README.md", "CHANGELOG.md") {
		prose := inlineCode.ReplaceAllString(readPage(t, source).prose, "")
		for _, link := range relativeLink.FindAllStringSubmatch(prose, -1) {
			target := source
			file, anchor, _ := strings.Cut(link[1], "#")
			if file != "" {
				target = path.Join(path.Dir(source), file)
			}
			if _, err := fs.Stat(checkout, target); err != nil {
				t.Errorf("%s: %v", source, err)
			} else if anchor != "" && !readPage(t, target).hasAnchor(anchor) {
				t.Errorf("%s: %s has no heading for #%s", source, target, anchor)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := readPage(t, "README.md").prose
	for _, name := range manual(t) {
		if !strings.Contains(readme, "]("+name+") |") {
			t.Errorf("the README's table lacks %s", name)
		}
	}
}
