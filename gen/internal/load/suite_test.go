package load

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/amfkit/amfkit/gen/testkit"
)

// TestSuite loads every schema of the official suite. For the tests that do not
// turn on formats, patterns or number spelling, it writes the graph back as one
// plain schema and has jsonschema/v5 give the verdicts.
func TestSuite(t *testing.T) {
	suite := testkit.Corpus(t, "json-schema-test-suite")
	maps := []Map{{"http://localhost:1234/", filepath.Join(suite, "remotes")}}
	t.Chdir(t.TempDir())
	verdicts := 0
	for _, name := range draftNames[draft4:] {
		for _, pattern := range []string{"*.json", "optional/*.json", "optional/format/*.json"} {
			for _, path := range glob(t, suite, "tests", "draft"+name, pattern) {
				var faults Diagnostics
				groups := parseFile(path, &faults)
				if len(faults) > 0 {
					t.Fatal(faults)
				}
				for _, group := range groups.items() {
					write(t, "schema.json", string(group.member("schema").json()))
					set, err := Load(Options{Inputs: []string{"schema.json"}, Draft: name, Maps: maps})
					if err != nil {
						t.Errorf("%s: %v", group.at, err)
						continue
					}
					checkInvariants(t, set)
					if oracleCanJudge(path, set) {
						verdicts += checkVerdicts(t, set, group.member("tests").items())
					}
				}
			}
		}
	}
	if verdicts < 5000 {
		t.Errorf("only %d verdicts were compared", verdicts)
	}
	t.Logf("%d verdicts compared", verdicts)
}

func oracleCanJudge(path string, set *Set) bool {
	for _, topic := range []string{"format/", "format-assertion", "regex", "optional/content", "zeroTerminatedFloats"} {
		if strings.Contains(filepath.ToSlash(path), topic) {
			return false
		}
	}
	for _, s := range set.Schemas {
		unicodeProperty := s.Pattern != nil && strings.Contains(*s.Pattern, `\p`) ||
			len(s.PatternProperties) > 0 && strings.Contains(s.PatternProperties[0].Name, `\p`)
		if unicodeProperty {
			return false
		}
	}
	return true
}

func checkVerdicts(t *testing.T, set *Set, tests []*value) int {
	t.Helper()
	link := func(s *Schema) any { return map[string]any{"$ref": fmt.Sprintf("#/$defs/%d", s.ID)} }
	definitions := map[string]any{}
	for _, s := range set.Schemas {
		definitions[fmt.Sprint(s.ID)] = plainSchema(s, link)
	}
	flat, err := json.Marshal(map[string]any{"$defs": definitions, "allOf": []any{link(set.Documents[0].Root)}})
	if err != nil {
		t.Fatal(err)
	}
	oracle, err := jsonschema.CompileString("flat.json", string(flat))
	if err != nil {
		t.Fatalf("%s: %v", tests[0].at, err)
	}
	for _, test := range tests {
		decoder := json.NewDecoder(strings.NewReader(string(test.member("data").json())))
		decoder.UseNumber()
		var data any
		if err := decoder.Decode(&data); err != nil {
			t.Fatal(err)
		}
		if err := oracle.Validate(data); (err == nil) != test.member("valid").isTrue() {
			t.Errorf("%s: wrong verdict (error: %v)", test.at, err)
		}
	}
	return len(tests)
}

func plainSchema(s *Schema, link func(*Schema) any) any {
	if s.False || s.Enum != nil && len(s.Enum) == 0 {
		return false
	}
	plain := fields(s, link)
	if s.Types != nil {
		plain["type"] = s.Types
	}
	if !s.AssertFormat {
		delete(plain, "format")
	}
	all, _ := plain["allOf"].([]any)
	for _, target := range s.Refs {
		all = append(all, link(target))
	}
	if s.Contains != nil && !s.ContainsEvaluates {
		// A double negation keeps the verdict and drops the annotations.
		inner := map[string]any{}
		for _, name := range []string{"contains", "minContains", "maxContains"} {
			if v, ok := plain[name]; ok {
				inner[name] = v
				delete(plain, name)
			}
		}
		all = append(all, map[string]any{"not": map[string]any{"not": inner}})
	}
	if all != nil {
		plain["allOf"] = all
	}
	return plain
}
