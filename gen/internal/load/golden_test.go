package load

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the last section of each testdata/*.txtar")

// TestGolden runs each archive in testdata. Its comment ends with a line of
// arguments, and its last file holds the expected graph or diagnostics.
func TestGolden(t *testing.T) {
	testdata, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range glob(t, testdata, "*.txtar") {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			want := &archive.Files[len(archive.Files)-1]
			for _, f := range archive.Files {
				write(t, f.Name, string(f.Data))
			}
			_, arguments, _ := strings.Cut(string(archive.Comment), "\nload ")
			got := run(t, strings.Fields(arguments))
			if *update {
				want.Data = []byte(got)
				write(t, path, string(txtar.Format(archive)))
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, arguments []string) string {
	t.Helper()
	options := Options{CheckPattern: func(pattern string) error {
		_, err := regexp.Compile(pattern)
		return err
	}}
	for _, argument := range arguments {
		name, setting, _ := strings.Cut(argument, "=")
		prefix, dir, _ := strings.Cut(setting, "=")
		var err error
		switch name {
		case "-draft":
			options.Draft = setting
		case "-formats":
			options.Formats = setting
		case "-map":
			options.Maps = append(options.Maps, Map{prefix, dir})
		case "-library":
			options.Libraries = append(options.Libraries, Library{prefix, os.DirFS(dir)})
		case "-config":
			if options.Config, err = ReadConfig(setting); err != nil {
				return err.Error() + "\n"
			}
		default:
			options.Inputs = append(options.Inputs, argument)
		}
	}
	set, err := Load(options)
	if err != nil {
		return err.Error() + "\n"
	}
	checkInvariants(t, set)
	return dump(t, set)
}

func dump(t *testing.T, set *Set) string {
	t.Helper()
	var out strings.Builder
	for _, warning := range set.Warnings {
		fmt.Fprintln(&out, "warning:", warning)
	}
	for _, d := range set.Documents {
		var definitions []int
		for _, s := range d.Definitions {
			definitions = append(definitions, s.ID)
		}
		fmt.Fprintf(&out, "%s path=%q url=%q input=%t root=%t definitions=%v\n",
			d.Name, d.Path, d.URL, d.Input, d.Root != nil, definitions)
	}
	for _, s := range set.Schemas {
		text, err := json.Marshal(fields(s, func(s *Schema) any { return s.ID }))
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&out, "%d %s#%s %s\n", s.ID, s.Document.Name, s.Pointer, text)
	}
	return out.String()
}

// fields gives the keywords that are set, as JSON values. Subschemas go through link.
func fields(s *Schema, link func(*Schema) any) map[string]any {
	set := map[string]any{}
	for field, v := range reflect.ValueOf(*s).Fields() {
		if !v.IsZero() && !slices.Contains([]string{"ID", "Document", "Pointer", "Position"}, field.Name) {
			set[strings.ToLower(field.Name[:1])+field.Name[1:]] = fieldValue(v.Interface(), link)
		}
	}
	return set
}

func fieldValue(field any, link func(*Schema) any) any {
	list, object := []any{}, map[string]any{}
	switch field := field.(type) {
	case *Schema:
		return link(field)
	case JSON:
		return json.RawMessage(field)
	case []*Schema:
		for _, s := range field {
			list = append(list, link(s))
		}
		return list
	case []JSON:
		for _, item := range field {
			list = append(list, json.RawMessage(item))
		}
		return list
	case []Member:
		for _, member := range field {
			object[member.Name] = link(member.Schema)
		}
		return object
	case []Dependency:
		for _, dependency := range field {
			object[dependency.Name] = dependency.Required
		}
		return object
	}
	return field
}
