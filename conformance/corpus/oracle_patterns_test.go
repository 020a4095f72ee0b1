package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// matchScript prints, for each pattern, the indexes of the texts that it
// matches. Some published patterns are valid only without the u flag.
const matchScript = `
const { patterns, texts } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const compile = (pattern) => { try { return new RegExp(pattern, "u"); } catch { return new RegExp(pattern); } };
console.log(JSON.stringify(patterns.map(compile).map((re) => texts.flatMap((text, i) => re.test(text) ? [i] : []))));
`

// matchPatternsWith gives the oracle ECMA-262 patterns, for these instances
// only. jsonschema/v5 takes no other engine than Go's, so each pattern becomes
// a list of those strings of the instances that it matches in Node.
func (o *oracle) matchPatternsWith(node string, instances []instance) {
	set := map[string]bool{"": true} // never empty, which Node would get as null
	for _, in := range instances {
		collectTexts(set, decode(o.t, in.data))
	}
	texts := slices.Sorted(maps.Keys(set))

	o.translate = func(patterns []string) map[string]string {
		cmd := exec.CommandContext(o.t.Context(), node, "-e", matchScript)
		cmd.Stdin = bytes.NewReader(encode(o.t, map[string]any{"patterns": patterns, "texts": texts}))
		cmd.Stderr = os.Stderr
		var matches [][]int
		if err := json.Unmarshal(must(cmd.Output())(o.t), &matches); err != nil {
			o.t.Fatal(err)
		}
		translations := map[string]string{}
		for i, pattern := range patterns {
			// The first branch matches nothing, and keeps the keys of patternProperties distinct.
			translations[pattern] = fmt.Sprintf(`\A(?:\z%d%s)`, i, branchesFor(texts, matches[i]))
		}
		return translations
	}
}

// branchesFor tells the matches from the other texts, which are sorted, by
// their shortest prefixes: the library copies a pattern into each error.
func branchesFor(texts []string, matches []int) string {
	var others, branches []string
	for i, text := range texts {
		if _, matched := slices.BinarySearch(matches, i); !matched {
			others = append(others, text)
		}
	}
	for _, i := range matches {
		branch := regexp.QuoteMeta(texts[i]) + `\z`
		for end := range texts[i] {
			prefix := texts[i][:end]
			if next, _ := slices.BinarySearch(others, prefix); next == len(others) || !strings.HasPrefix(others[next], prefix) {
				branch = regexp.QuoteMeta(prefix)
				break
			}
		}
		branches = append(branches, "|"+branch)
	}
	return strings.Join(slices.Compact(branches), "")
}

func collectTexts(set map[string]bool, value any) {
	switch value := value.(type) {
	case string:
		set[value] = true
	case []any:
		for _, item := range value {
			collectTexts(set, item)
		}
	case map[string]any:
		for name, member := range value {
			set[name] = true
			collectTexts(set, member)
		}
	}
}

func replacePatterns(schemas []map[string]any, translate func([]string) map[string]string) {
	var patterns []string
	renamePatterns(schemas, func(pattern string) string {
		patterns = append(patterns, pattern)
		return pattern
	})
	if len(patterns) > 0 {
		slices.Sort(patterns)
		translations := translate(slices.Compact(patterns))
		renamePatterns(schemas, func(pattern string) string { return translations[pattern] })
	}
}

func renamePatterns(schemas []map[string]any, rename func(string) string) {
	for _, schema := range schemas {
		if pattern, ok := schema["pattern"].(string); ok {
			schema["pattern"] = rename(pattern)
		}
		if byPattern, ok := schema["patternProperties"].(map[string]any); ok {
			renamed := map[string]any{}
			for pattern, subschema := range byPattern {
				renamed[rename(pattern)] = subschema
			}
			schema["patternProperties"] = renamed
		}
	}
}
