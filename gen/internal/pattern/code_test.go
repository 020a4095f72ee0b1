package pattern

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"
	"github.com/google/go-cmp/cmp"
)

func TestCodeCompilesAndRuns(t *testing.T) {
	file := jen.NewFile("main")
	var calls []jen.Code
	var want []string
	for i, example := range examples {
		name := fmt.Sprint("pattern", i)
		file.Var().Id(name).Func().Params(jen.String()).Params(jen.Bool(), jen.Error()).
			Op("=").Add(mustCompile(t, example.source).Code(runtimePath))
		for verdict, subjects := range map[bool][]string{true: example.yes, false: example.no} {
			for _, s := range subjects {
				calls = append(calls, jen.Qual("fmt", "Println").Call(jen.Id(name).Call(jen.Lit(s))))
				want = append(want, fmt.Sprint(verdict, " <nil>"))
			}
		}
	}
	file.Func().Id("main").Params().Block(calls...)
	path := filepath.Join(t.TempDir(), "main.go")
	if err := file.Save(path); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "go", "run", path).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if diff := cmp.Diff(want, strings.Split(strings.TrimSpace(string(output)), "\n")); diff != "" {
		t.Errorf("verdicts (-want +got):\n%s", diff)
	}
}

func TestCodeImportsFromTheGivenRuntime(t *testing.T) {
	for source, want := range map[string]string{`^a+$`: "dfa", `(?<=a)b`: "nfa", `(a)\1`: "backtrack"} {
		file := jen.NewFile("p")
		file.Var().Id("_").Op("=").Add(mustCompile(t, source).Code("example.com/rt"))
		if code := file.GoString(); !strings.Contains(code, `"example.com/rt/regex/`+want+`"`) || strings.Contains(code, "amfkit") {
			t.Errorf("%q does not import %s alone:\n%s", source, want, code)
		}
	}
}
