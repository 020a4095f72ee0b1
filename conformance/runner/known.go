package runner

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ParseKnownFailures reads the text of a known-failures file: one case's name a
// line. Blank lines, and lines that begin with #, are skipped.
func ParseKnownFailures(text string) (names []string) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if name := strings.TrimSpace(line); name != "" && name[0] != '#' {
			names = append(names, name)
		}
	}
	return names
}

// knownSet refuses a name that no run could have, so that none lingers unnoticed.
func knownSet(names []string, cases []testCase) (map[string]bool, error) {
	known := make(map[string]bool, len(cases))
	for _, c := range cases {
		known[c.name] = false
	}
	for _, name := range names {
		if _, exists := known[name]; !exists && !isRandomCase(name) {
			return nil, fmt.Errorf("the known failure %q is not the name of a case", shorten(name))
		}
		known[name] = true
	}
	return known, nil
}

func isRandomCase(name string) bool {
	return slices.ContainsFunc(randomKinds, func(kind randomKind) bool {
		number, ok := strings.CutPrefix(name, caseName(kind.level, kind.name, ""))
		_, err := strconv.ParseUint(number, 10, 32)
		return ok && err == nil
	})
}
