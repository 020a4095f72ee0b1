package load

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

func loadText(t testing.TB, draft, text string) (*Set, error) {
	t.Helper()
	write(t, "a.json", text)
	return Load(Options{Inputs: []string{"a.json"}, Draft: draft})
}

// The builder trusts the metaschemas to refuse every value that it cannot read.
func TestWrongKeywordTypesAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	wrong := map[shape][]string{
		oneSchema:        {`1`, `"a"`, `[]`, `[{}]`},
		schemaList:       {`{}`, `true`, `[]`, `[1]`, `[[]]`},
		schemaMap:        {`[]`, `true`, `{"a": 1}`, `{"a": []}`},
		schemaOrList:     {`1`, `[]`, `["a"]`},
		schemaOrNamesMap: {`[]`, `{"a": 1}`, `{"a": "b"}`, `{"a": [1]}`},
		nameList:         {`true`, `"a"`, `{}`, `[1]`, `["a", "a", {}]`},
		namesMap:         {`[]`, `{"a": {}}`, `{"a": true}`, `{"a": [null]}`},
		typeNames:        {`1`, `"text"`, `{}`, `[]`, `[null]`, `["null", "null", "text"]`},
		valueList:        {`"a"`, `{}`},
		count:            {`-1`, `1.5`, `"1"`, `1e-9999999999`, `-1e9999999999`},
		number:           {`"1"`, `true`},
		positiveNumber:   {`0`, `-0.0`, `-1`, `"1"`},
		exclusiveBound:   {`"1"`, `[]`},
		text:             {`1`, `{}`, `[]`, `true`},
		boolean:          {`1`, `"true"`},
	}
	for d := draft4; d <= latest; d++ {
		for name, k := range keywords {
			if !k.existsIn(d) || k.shape == anyShape || k.vocabulary == annotations || name == "$defs" && d <= draft7 {
				continue
			}
			for _, value := range append(wrong[k.shape], "null") {
				_, err := loadText(t, draftNames[d], fmt.Sprintf(`{%q: %s}`, name, value))
				if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q must be", name)) {
					t.Errorf("%s, %s: %s gives the error %v", d, name, value, err)
				}
			}
		}
	}
}

func TestDraftSpellings(t *testing.T) {
	t.Chdir(t.TempDir())
	for url, want := range map[string]draft{
		"http://json-schema.org/draft-04/schema":       draft4,
		"https://json-schema.org/draft-06/schema#":     draft6,
		"http://json-schema.org/draft-7/schema#/":      draft7,
		"http://json-schema.org/draft/2019-09/schema#": draft2019,
		"https://json-schema.org/draft-2020-12/schema": draft2020,
		"http://json-schema.org/schema#":               latest,
	} {
		l, err := newLoader(Options{Inputs: []string{"a.json"}})
		if err != nil {
			t.Fatal(err)
		}
		root := parse("a.json", fmt.Appendf(nil, `{"$schema": %q}`, url), &l.errors)
		if got := l.dialectOf(root, fileURL("a.json"), dialect{}); got != want.dialect() || len(l.errors) > 0 {
			t.Errorf("%s gives %s (errors: %v), want %s", url, got.draft, l.errors, want)
		}
	}
}

func TestWrongOptionsAreNotDiagnostics(t *testing.T) {
	inputs := []string{"a.json"}
	for _, options := range []Options{{}, {Inputs: inputs, Draft: "3"}, {Inputs: inputs, Formats: "on"}} {
		_, err := Load(options)
		if _, isDiagnostics := errors.AsType[Diagnostics](err); err == nil || isDiagnostics {
			t.Errorf("%+v gives the error %v", options, err)
		}
	}
}

func TestDiagnosticsAreSortedAndPrintable(t *testing.T) {
	late := Diagnostic{Position{"a\n.json", 10, 1}, "é \x1b[2J \u202e \xff"}
	got := Diagnostics{late, {Position{"a\n.json", 9, 1}, "early"}, late}.Error()
	want := `a\n.json:9:1: early` + "\n" + `a\n.json:10:1: é \x1b[2J \u202e \xff`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOddPaths(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a #1 é 100%")
	write(t, filepath.Join(dir, "a b.json"), `{"allOf": [{"$ref": "c d.json"}, {"$ref": "c%20d.json"}]}`)
	write(t, filepath.Join(dir, "c d.json"), `false`)
	set, err := Load(Options{Inputs: []string{filepath.Join(dir, "a b.json")}})
	if err != nil {
		t.Fatal(err)
	}
	if len(set.Documents) != 2 || set.Documents[1].Name != "c d.json" || !set.Documents[1].Root.False {
		t.Errorf("got %s", dump(t, set))
	}
}

func TestCopiesAreBounded(t *testing.T) {
	t.Chdir(t.TempDir())
	// Each level binds its anchor in one of two ways, which doubles the scopes.
	const levels = 20
	var definitions, uses []string
	for i := range levels {
		for _, side := range "ab" {
			definitions = append(definitions, fmt.Sprintf(
				`"%c%d": {"$id": "%[1]c%[2]d", "$dynamicAnchor": "n%[2]d", "anyOf": [{"$ref": "a%[3]d"}, {"$ref": "b%[3]d"}]}`,
				side, i, i+1))
		}
		uses = append(uses, fmt.Sprintf(`{"$dynamicRef": "a%d#n%[1]d"}`, i))
	}
	_, err := loadText(t, "", fmt.Sprintf(
		`{"$ref": "a0", "$defs": {%s, "a": {"$id": "a%d", "prefixItems": [%s]}, "b": {"$id": "b%[2]d"}}}`,
		strings.Join(definitions, ","), levels, strings.Join(uses, ",")))
	if err == nil || !strings.Contains(err.Error(), "more than 20000 copies") {
		t.Errorf("got the error %v", err)
	}
}

func BenchmarkWideSchema(b *testing.B) {
	b.Chdir(b.TempDir())
	for _, width := range []int{8_000, 80_000} {
		members := make([]string, width)
		for i := range members {
			members[i] = fmt.Sprintf(`"p%d": {"type": "array", "items": {"$ref": "#/properties/p%d"}}`, i, (i+1)%width)
		}
		text := `{"properties": {` + strings.Join(members, ",") + `}}`
		b.Run(fmt.Sprint(width), func(b *testing.B) {
			for b.Loop() {
				if _, err := loadText(b, "", text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzLoad(f *testing.F) {
	for _, path := range glob(f, "testdata", "*.txtar") {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(archive.Files[0].Data), uint8(latest), isYAML(archive.Files[0].Name))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, d uint8, yaml bool) {
		path := filepath.Join(dir, "a.json")
		if yaml {
			path = filepath.Join(dir, "a.yaml")
		}
		write(t, path, text)
		set, err := Load(Options{Inputs: []string{path}, Draft: draftNames[int(d)%len(draftNames)]})
		if err == nil {
			checkInvariants(t, set)
			return
		}
		faults, _ := errors.AsType[Diagnostics](err)
		if len(faults) == 0 {
			t.Fatalf("the error %v is not Diagnostics", err)
		}
		for _, fault := range faults {
			if fault.Position.Line < 1 {
				t.Errorf("%s has no line", fault)
			}
		}
	})
}
