package corpus

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/gen/testkit"
)

const minFormatShare = 0.95

// expectedToDiffer lists the optional files in which some verdicts differ on purpose.
var expectedToDiffer = map[string]string{
	"draft4/optional/zeroTerminatedFloats": "1.0 is an integer in every draft",
	"draft7/optional/content":              "contentEncoding and contentMediaType are annotations in every draft",
}

func TestSuite(t *testing.T) {
	begin(t)
	suite := testkit.Corpus(t, "json-schema-test-suite")
	for _, draft := range []string{"4", "6", "7", "2019-09", "2020-12"} {
		t.Run("draft"+draft, func(t *testing.T) {
			t.Parallel()
			m := build(t, selected(t, suiteSubjects(t, suite, draft)), sharedPackage)
			byFolder := map[string][]trial{}
			for _, tr := range m.try(t, ownInstances) {
				folder := path.Dir(path.Dir(tr.subject.name))
				byFolder[folder] = append(byFolder[folder], tr)
			}
			t.Run("required", func(t *testing.T) { requireAll(t, byFolder["."]) })
			t.Run("optional", func(t *testing.T) { checkOptional(t, draft, byFolder["optional"]) })
			t.Run("formats", func(t *testing.T) { checkFormats(t, byFolder["optional/format"]) })
			t.Run("vet", m.vet)
		})
	}
}

// suiteSubjects names each group of tests after its file and position, as in "optional/bignum/3".
func suiteSubjects(t *testing.T, suite, draft string) []*subject {
	t.Helper()
	tests := os.DirFS(filepath.Join(suite, "tests", "draft"+draft))
	var subjects []*subject
	for _, pattern := range []string{"*.json", "optional/*.json", "optional/format/*.json"} {
		config := gen.Config{Draft: draft, Maps: []gen.Map{{Prefix: "http://localhost:1234/", Dir: filepath.Join(suite, "remotes")}}}
		if path.Dir(pattern) == "optional/format" {
			config.Formats = "assert"
		}
		for _, file := range must(fs.Glob(tests, pattern))(t) {
			var groups []struct {
				Description string
				Schema      json.RawMessage
				Tests       []struct {
					Description string
					Data        json.RawMessage
					Valid       bool
				}
			}
			if err := json.Unmarshal(must(fs.ReadFile(tests, file))(t), &groups); err != nil {
				t.Fatalf("%s: %v", file, err)
			}
			for i, group := range groups {
				s := &subject{name: fmt.Sprintf("%s/%d", strings.TrimSuffix(file, ".json"), i), config: config, text: group.Schema}
				for _, test := range group.Tests {
					name := group.Description + ", " + test.Description
					s.instances = append(s.instances, instance{name: name, data: test.Data, valid: test.Valid, synthetic: true})
				}
				subjects = append(subjects, s)
			}
		}
	}
	return subjects
}

func checkOptional(t *testing.T, draft string, trials []trial) {
	byFile := map[string][]trial{}
	for _, tr := range trials {
		file := "draft" + draft + "/" + path.Dir(tr.subject.name)
		byFile[file] = append(byFile[file], tr)
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		trials := byFile[file]
		reason, listed := expectedToDiffer[file]
		if !listed {
			t.Run(path.Base(file), func(t *testing.T) { requireAll(t, trials) })
			continue
		}
		wrong := tolerateWrongVerdicts(t, trials)
		t.Logf("%s: %d of %d verdicts differ, because %s", file, len(wrong), len(trials), reason)
		if len(wrong) == 0 && wholeCorpus() {
			t.Errorf("%s no longer differs: take it out of expectedToDiffer", file)
		}
	}
}

func checkFormats(t *testing.T, trials []trial) {
	wrong := tolerateWrongVerdicts(t, trials)
	for _, tr := range wrong {
		t.Logf("%s: %s: %s: %s", tr.subject.name, tr.name, brief(tr.data), tr.wrongVerdict)
	}
	right := len(trials) - len(wrong)
	t.Logf("%d of %d verdicts are right", right, len(trials))
	if wholeCorpus() && (right == 0 || float64(right) < minFormatShare*float64(len(trials))) {
		t.Errorf("fewer than %g%% of the verdicts are right", 100*minFormatShare)
	}
}

// tolerateWrongVerdicts returns the trials with a wrong verdict, and reports every other fault.
func tolerateWrongVerdicts(t *testing.T, trials []trial) (wrong []trial) {
	t.Helper()
	reportFailures(t, slices.DeleteFunc(slices.Clone(trials), func(tr trial) bool { return tr.fault == "" }))
	return slices.DeleteFunc(slices.Clone(trials), func(tr trial) bool { return tr.wrongVerdict == "" })
}
