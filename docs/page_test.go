package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen/testkit"
)

// A block is fenced code, with the heading that it stands under.
type block struct{ heading, language, text string }

// A page is a Markdown file, split into its code and the rest.
type page struct {
	blocks   []block
	headings []string
	prose    string
}

var (
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)$`)
	fencedCode  = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
)

// readPage takes a path from the root of the checkout.
func readPage(t *testing.T, path string) page {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(testkit.Root(t), path))
	if err != nil {
		t.Fatal(err)
	}
	var p page
	code := fencedCode.FindAllStringSubmatch(string(content), -1)
	for i, prose := range fencedCode.Split(string(content), -1) {
		p.prose += prose
		for _, heading := range headingLine.FindAllStringSubmatch(prose, -1) {
			p.headings = append(p.headings, heading[1])
		}
		if i < len(code) {
			p.blocks = append(p.blocks, block{p.headings[len(p.headings)-1], code[i][1], code[i][2]})
		}
	}
	return p
}

// under returns the blocks under the given headings, each of which must have some.
func (p page) under(t *testing.T, headings ...string) (blocks []block) {
	t.Helper()
	for _, heading := range headings {
		found := slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return b.heading != heading })
		if len(found) == 0 {
			t.Fatalf("no code stands under the heading %q", heading)
		}
		blocks = append(blocks, found...)
	}
	return blocks
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)

// hasAnchor spells headings as GitHub does.
func (p page) hasAnchor(anchor string) bool {
	return slices.ContainsFunc(p.headings, func(heading string) bool {
		return anchor == strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	})
}
