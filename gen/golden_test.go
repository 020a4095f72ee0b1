package gen_test

import (
	"flag"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/amfkit/amfkit/gen"
)

var update = flag.Bool("update", false, "rewrite the want/ files in testdata/golden")

// TestGolden generates, vets and runs every archive in testdata/golden, in one
// module. An archive holds:
//
//	main.json or main.yaml  the schema
//	documents               lines of "valid|invalid|unfit TYPE JSON"; see testdata/driver
//	use.go                  optional: func Use(*testing.T), which programs against the types
//	want/types              the declarations, without the comments that every type has
//	want/whole              instead of that, the whole file
//	want/errors             what the invalid and unfit documents are refused with
//	want/diagnostics        the generator's warnings, or its errors
func TestGolden(t *testing.T) {
	module := newModule(t)
	paths, _ := filepath.Glob(filepath.Join("testdata", "golden", "*.txtar"))
	var goldens []*golden
	var imports, calls strings.Builder
	for _, path := range paths {
		g := unpack(t, path, module)
		goldens = append(goldens, g)
		if g.generate(t) {
			fmt.Fprintf(&imports, "import %s %q\n", g.name, "scratch/"+g.name)
			fmt.Fprintf(&calls, "t.Run(%q, %[1]s.Drive)\n", g.name)
		}
	}
	write(t, filepath.Join(module, "driver", "driver.go"), read(t, filepath.Join("testdata", "driver", "driver.go")))
	write(t, filepath.Join(module, "all_test.go"),
		fmt.Sprintf("package scratch\nimport \"testing\"\n%sfunc Test(t *testing.T) {\n%s}\n", &imports, &calls))
	goCommand(t, module, "vet", "./...")
	goCommand(t, module, "test", "-count=1", "-vet=off", "-timeout=2m", ".")
	for _, g := range goldens {
		errors, _ := os.ReadFile(filepath.Join(g.dir, "errors"))
		g.got["want/errors"] = string(errors)
		t.Run(g.name, g.compare)
	}
}

type golden struct {
	path, name, dir string
	archive         *txtar.Archive
	files, got      map[string]string
}

func unpack(t *testing.T, path, module string) *golden {
	t.Helper()
	g := &golden{path: path, archive: txtar.Parse([]byte(read(t, path))), files: map[string]string{}, got: map[string]string{}}
	g.name = strings.TrimSuffix(filepath.Base(path), ".txtar")
	g.dir = filepath.Join(module, g.name)
	for _, file := range g.archive.Files {
		g.files[file.Name] = string(file.Data)
		write(t, filepath.Join(g.dir, file.Name), string(file.Data))
	}
	return g
}

func (g *golden) generate(t *testing.T) (ok bool) {
	t.Helper()
	schemas, _ := filepath.Glob(filepath.Join(g.dir, "main.*"))
	config := gen.Config{Schemas: schemas, Output: filepath.Join(g.dir, "main_gen.go"), Package: "subject"}
	relative := strings.NewReplacer(g.dir+string(filepath.Separator), "")
	first, err := gen.Generate(config)
	if err != nil {
		g.got["want/diagnostics"] = relative.Replace(err.Error()) + "\n"
		return false
	}
	for _, warning := range first.Warnings {
		g.got["want/diagnostics"] += relative.Replace(warning) + "\n"
	}
	source := string(first.Files[config.Output])
	if diff := cmp.Diff(source, string(generate(t, config).Files[config.Output])); diff != "" {
		t.Errorf("%s: a second run differs:\n%s", g.name, diff)
	}
	requireTidy(t, source)
	if _, whole := g.files["want/whole"]; whole {
		g.got["want/whole"] = source
	} else {
		g.got["want/types"] = declarations(source)
	}
	g.writeDrive(t, first)
	return true
}

func (g *golden) writeDrive(t *testing.T, result *gen.Result) {
	t.Helper()
	var types, use string
	for _, name := range result.Types {
		types += fmt.Sprintf("%q: driver.For[%[1]s](Validate%[1]s),\n", name)
	}
	if g.files["use.go"] != "" {
		use = "Use(t)"
	}
	write(t, filepath.Join(g.dir, "drive.go"), fmt.Sprintf(
		"package subject\nimport (\"testing\"; \"scratch/driver\")\nfunc Drive(t *testing.T) {\ndriver.Run(t, %q, driver.Types{\n%s})\n%s\n}\n",
		g.name, types, use))
}

func (g *golden) compare(t *testing.T) {
	maps.DeleteFunc(g.got, func(_, content string) bool { return content == "" })
	if !*update {
		maps.DeleteFunc(g.files, func(name, _ string) bool { return !strings.HasPrefix(name, "want/") })
		if diff := cmp.Diff(g.files, g.got); diff != "" {
			t.Errorf("(-want +got); if this is meant, run with -update:\n%s", diff)
		}
		return
	}
	g.archive.Files = slices.DeleteFunc(g.archive.Files, func(file txtar.File) bool { return strings.HasPrefix(file.Name, "want/") })
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(g.got))) {
		g.archive.Files = append(g.archive.Files, txtar.File{Name: name, Data: []byte(g.got[name])})
	}
	write(t, g.path, string(txtar.Format(g.archive)))
}

var (
	firstDeclaration = regexp.MustCompile(`(?m)^// \S+ (is generated from|holds) `)
	firstFunction    = regexp.MustCompile(`(?m)^// (Validate\S+ checks JSON text|UnmarshalJSON validates)`)
	boilerplate      = regexp.MustCompile(`(?m)^\s*// (\S+ is generated from .*(\n//$)?|The values of .*|\S+ holds the (other members|value if).*|.*never varies\.)\n|^\n`)
)

func declarations(source string) string {
	return boilerplate.ReplaceAllString(source[firstDeclaration.FindStringIndex(source)[0]:firstFunction.FindStringIndex(source)[0]], "")
}

// requireTidy checks that gofmt leaves source alone, and that no text from a
// schema has become a directive, or could hide from a reader.
func requireTidy(t *testing.T, source string) {
	t.Helper()
	formatted, err := format.Source([]byte(source))
	if diff := cmp.Diff(string(formatted), source); err != nil || diff != "" {
		t.Fatalf("gofmt: %v\n%s", err, diff)
	}
	if i := strings.IndexFunc(source, func(r rune) bool { return r != '\n' && r != '\t' && !strconv.IsPrint(r) }); i >= 0 {
		t.Errorf("an unprintable character starts %.40q", source[i:])
	}
	parsed, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments)
	plain := regexp.MustCompile(`^//($|\t| +[^ +]| +\+[^b]|amfgen:type \pL[\pL\pN_]* ")`)
	for _, group := range parsed.Comments {
		for _, comment := range group.List {
			if !plain.MatchString(comment.Text) {
				t.Errorf("the comment %q may be a directive", comment.Text)
			}
		}
	}
}
