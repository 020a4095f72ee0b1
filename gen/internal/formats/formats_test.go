package formats

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"testing"

	"github.com/amfkit/amfkit/gen/testkit"
)

func TestNamesAreThoseOfTheFunctions(t *testing.T) {
	for name, f := range known {
		got := runtime.FuncForPC(reflect.ValueOf(f.Check).Pointer()).Name()
		if want := "github.com/amfkit/amfkit/gen/jsonrt/" + f.Package + "." + f.Func; got != want {
			t.Errorf("%s is checked by %s, but generated code calls %s", name, got, want)
		}
	}
}

func TestSuite(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testkit.Corpus(t, "json-schema-test-suite"), "tests/*/optional/format/*.json"))
	if err != nil {
		t.Fatal(err)
	}
	passed, total := 0, 0
	for _, file := range files {
		for _, group := range readGroups(t, file) {
			f, ok := Lookup(group.Schema.Format)
			for _, test := range group.Tests {
				s, isString := test.Data.(string)
				if !ok || !isString {
					continue
				}
				total++
				if err := f.Check(s); (err == nil) != test.Valid {
					t.Errorf("%s: %s: %+q gives %v", file, test.Description, s, err)
				} else {
					passed++
				}
			}
		}
	}
	if total == 0 {
		t.Fatal("the suite has no format tests")
	}
	t.Logf("%d of %d string tests pass", passed, total)
}

type group struct {
	Schema struct{ Format string }
	Tests  []struct {
		Description string
		Data        any
		Valid       bool
	}
}

func readGroups(t *testing.T, file string) (groups []group) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &groups); err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	return groups
}

var examples = map[string]string{
	"date":                  "2024-02-29",
	"date-time":             "2026-03-01T12:30:45.120Z",
	"duration":              "P1Y2M3DT4H",
	"email":                 "first.last@mail.example.org",
	"hostname":              "mail.example.org",
	"idn-email":             "zoë@example.org",
	"idn-hostname":          "mail.example.org",
	"ipv4":                  "192.0.2.17",
	"ipv6":                  "2001:db8::17",
	"iri":                   "https://example.org/größe?q=é",
	"iri-reference":         "../größe",
	"json-pointer":          "/a~1b/0",
	"regex":                 `^(?<n>[a-z]+)\k<n>\p{L}{2,}$`,
	"relative-json-pointer": "0+1/name",
	"time":                  "12:30:45+05:30",
	"uri":                   "https://user@example.org:8080/a/b%20c?q=1#top",
	"uri-reference":         "../a/b?q=1",
	"uri-template":          "/users/{id}{?fields*,q:3}",
	"uuid":                  "7d0f1c52-9b3e-4a68-8c41-e2a5b6f09d37",
}

func TestValidStringsDoNotAllocate(t *testing.T) {
	for name, f := range known {
		if err := f.Check(examples[name]); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if n := testing.AllocsPerRun(10, func() { _ = f.Check(examples[name]) }); n > 0 && name != "regex" {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

// narrower pairs a format with one that accepts all that it does.
var narrower = map[string]string{
	"uri": "uri-reference", "uri-reference": "iri-reference", "iri": "iri-reference",
	"hostname": "idn-hostname", "ipv4": "hostname", "uuid": "hostname",
}

func FuzzFormats(f *testing.F) {
	for _, s := range examples {
		f.Add(s)
	}
	f.Add("xn--bcher-kva.bücher.example")
	f.Fuzz(func(t *testing.T, s string) {
		for name, format := range known {
			if wider, ok := narrower[name]; format.Check(s) == nil && ok && known[wider].Check(s) != nil {
				t.Errorf("%q is a valid %s but not a valid %s", s, name, wider)
			}
		}
	})
}

func BenchmarkFormats(b *testing.B) {
	for name, f := range known {
		b.Run(name, func(b *testing.B) {
			s := examples[name]
			for b.Loop() {
				if err := f.Check(s); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
