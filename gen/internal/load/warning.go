package load

import (
	"maps"
	"slices"
	"strings"
)

// spellings lists the keywords whose loss to a typing error would matter.
var spellings = slices.Concat(
	[]string{"$schema", "$defs", "definitions", "title", "description", "default", "deprecated"},
	slices.DeleteFunc(slices.Sorted(maps.Keys(keywords)), func(name string) bool { return !keywords[name].isRule() }),
	goKeywords,
)

// lookalikes are in wide use, and only happen to be close to a keyword.
var lookalikes = []string{"$default", "defaults", "href"}

// warnOfIgnoredKeywords looks over the user's own files for members that were
// probably meant to have an effect.
func (l *loader) warnOfIgnoredKeywords() {
	suggestions := map[string]string{}
	for _, v := range l.origins {
		if v.resource.file.location.Scheme != "file" {
			continue
		}
		l.warnOfNullable(v)
		for _, member := range v.members() {
			if k, known := keywords[member.key]; known {
				l.warnOfKeyword(member, k, v.resource.dialect.draft)
				continue
			}
			meant, seen := suggestions[member.key]
			if !seen && !isDeliberate(member.key) {
				meant = nearest(member.key, spellings)
				suggestions[member.key] = meant
			}
			// A member that a reference leads to is a definition in an odd place.
			if meant != "" && member.schema == nil {
				l.warnings.addf(member.keyAt, "unknown keyword %s is ignored; did you mean %q?", quoted(member.key), meant)
			}
		}
	}
}

// isDeliberate tells whether a name is no slip. An underscore marks an extension, or a keyword that is switched off.
func isDeliberate(name string) bool {
	return strings.HasPrefix(name, "_") || slices.Contains(goKeywords, name) || slices.Contains(lookalikes, name)
}

func (l *loader) warnOfKeyword(member *value, k keyword, d draft) {
	switch {
	case k.isRule() && d < k.since:
		l.warnings.addf(member.keyAt, "%q is ignored in %s; it came with %s", member.key, d, k.since)
	case k.isRule() && d > k.until:
		l.warnings.addf(member.keyAt, "%q is ignored in %s; it ended with %s", member.key, d, k.until)
	case (member.key == "title" || member.key == "description") && member.kind != stringKind && member.schema == nil:
		l.warnings.addf(member.at, "%q is ignored because it is %s, not a string", member.key, member.describe())
	}
}

// warnOfNullable catches OpenAPI 3.0's way to allow null, which only some validators honour.
func (l *loader) warnOfNullable(v *value) {
	if nullable := v.member("nullable"); nullable.isTrue() && v.schema.Types != nil && !slices.Contains(v.schema.Types, "null") {
		l.warnings.addf(nullable.keyAt, `"nullable" is not JSON Schema and is ignored; add "null" to "type"`)
	}
}

// nearest gives the candidate that word is most likely a slip for, or "".
func nearest(word string, candidates []string) string {
	word = strings.ToLower(word)
	best, bestDistance := "", 0
	for _, candidate := range candidates {
		allowed := allowedSlips(candidate)
		if len(word) > len(candidate)+allowed || strings.HasPrefix(word, "x-") != strings.HasPrefix(candidate, "x-") {
			continue
		}
		if d := editDistance(word, strings.ToLower(candidate)); d <= allowed && (best == "" || d < bestDistance) {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// allowedSlips grows with length, as short words are close to many others.
func allowedSlips(word string) int {
	switch {
	case len(word) < 4:
		return 0
	case len(word) < 10:
		return 1
	}
	return 2
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			switch {
			case i == 0 || j == 0:
				rows[i][j] = i + j
			case a[i-1] == b[j-1]:
				rows[i][j] = rows[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				rows[i][j] = 1 + min(rows[i-2][j-2], rows[i-1][j], rows[i][j-1])
			default:
				rows[i][j] = 1 + min(rows[i-1][j-1], rows[i-1][j], rows[i][j-1])
			}
		}
	}
	return rows[len(a)][len(b)]
}
