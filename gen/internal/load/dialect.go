package load

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

type draft uint8

const (
	draft4 draft = iota + 1
	draft6
	draft7
	draft2019
	draft2020
	latest = draft2020
)

var draftNames = []string{draft4: "4", draft6: "6", draft7: "7", draft2019: "2019-09", draft2020: "2020-12"}

func (d draft) String() string { return "draft " + draftNames[d] }

func draftNamed(name string, otherwise draft) (draft, bool) {
	if name == "" {
		return otherwise, true
	}
	index := slices.Index(draftNames, name)
	return draft(max(index, 0)), index > 0
}

// path is where json-schema.org serves the draft's metaschema.
func (d draft) path() string {
	if d < draft2019 {
		return "draft-0" + draftNames[d] + "/schema"
	}
	return "draft/" + draftNames[d] + "/schema"
}

func (d draft) idKeyword() string {
	if d == draft4 {
		return "id"
	}
	return "$id"
}

// draftURL matches a metaschema's URL in the spellings that people use.
var draftURL = regexp.MustCompile(
	`^https?://(?:www\.)?json-schema\.org/(?:draft[-/]?0?([467]|2019-09|2020-12)/)?(?:hyper-)?schema(?:\.json)?/?(?:#/?)?$`)

// vocabulary is a set of groups of keywords.
type vocabulary uint8

const (
	core vocabulary = 1 << iota
	references
	annotations
	applicator
	unevaluated
	validation
	formats
	formatAssertion

	mandatory = core | references | annotations
	standard  = mandatory | applicator | unevaluated | validation | formats
)

const vocabularyBase = "https://json-schema.org/draft/"

var vocabularies = map[string]vocabulary{
	vocabularyBase + "2019-09/vocab/core":              core,
	vocabularyBase + "2019-09/vocab/applicator":        applicator | unevaluated,
	vocabularyBase + "2019-09/vocab/validation":        validation,
	vocabularyBase + "2019-09/vocab/format":            formats,
	vocabularyBase + "2019-09/vocab/meta-data":         annotations,
	vocabularyBase + "2019-09/vocab/content":           annotations,
	vocabularyBase + "2020-12/vocab/core":              core,
	vocabularyBase + "2020-12/vocab/applicator":        applicator,
	vocabularyBase + "2020-12/vocab/unevaluated":       unevaluated,
	vocabularyBase + "2020-12/vocab/validation":        validation,
	vocabularyBase + "2020-12/vocab/format-annotation": formats,
	vocabularyBase + "2020-12/vocab/format-assertion":  formats | formatAssertion,
	vocabularyBase + "2020-12/vocab/meta-data":         annotations,
	vocabularyBase + "2020-12/vocab/content":           annotations,
}

// dialect says which keywords are in force and what they mean.
type dialect struct {
	draft        draft
	vocabularies vocabulary
}

func (d draft) dialect() dialect {
	if d <= draft7 {
		return dialect{d, standard | formatAssertion}
	}
	return dialect{d, standard}
}

func (d dialect) hidesSiblings(schema *value) bool {
	return d.draft <= draft7 && schema.member("$ref").is(stringKind)
}

// dialectOf gives the dialect that a schema declares, or else the one given.
// It follows $schema through custom metaschemas down to a draft; the nearest
// metaschema with $vocabulary chooses the keywords.
func (l *loader) dialectOf(schema *value, location *url.URL, otherwise dialect) dialect {
	var listed *value
	seen := map[*value]bool{}
	for declared := schema.member("$schema"); declared != nil; declared = schema.member("$schema") {
		if declared.kind != stringKind {
			l.errors.addf(declared.at, `"$schema" must be a string, not %s`, declared.describe())
			return otherwise
		}
		if match := draftURL.FindStringSubmatch(strings.TrimSpace(declared.text)); match != nil {
			d, _ := draftNamed(match[1], l.draft)
			return l.withVocabularies(d, listed)
		}
		if seen[declared] {
			l.errors.addf(declared.at, `"$schema" leads round a loop of metaschemas and never reaches a draft`)
			return otherwise
		}
		seen[declared] = true
		meta, err := l.findMetaschema(declared.text, location)
		if err != nil {
			l.errors.addf(declared.at, "unknown draft %s: %v", quoted(declared.text), err)
			return otherwise
		}
		schema, location = meta.root, meta.location
		if listed == nil {
			listed = schema.member("$vocabulary")
		}
	}
	return l.withVocabularies(otherwise.draft, listed)
}

func (l *loader) findMetaschema(reference string, location *url.URL) (*source, error) {
	address, _, err := resolveURL(location, reference)
	if err != nil {
		return nil, err
	}
	for _, input := range l.inputs {
		id := input.root.member("$id").str() + input.root.member("id").str()
		if strings.TrimSuffix(id, "#") == address.String() {
			return input, nil
		}
	}
	if meta := l.fetch(address); meta != nil {
		return meta, nil
	}
	const known = "the drafts are 4, 6, 7, 2019-09 and 2020-12"
	if strings.HasSuffix(address.Host, "json-schema.org") {
		return nil, errors.New(known)
	}
	return nil, fmt.Errorf("%s; as a custom metaschema, %w", known, l.notFound(address))
}

func (l *loader) withVocabularies(d draft, listed *value) dialect {
	if listed == nil || d < draft2019 {
		return d.dialect()
	}
	if listed.kind != objectKind {
		l.errors.addf(listed.at, `"$vocabulary" must be an object, not %s`, listed.describe())
	}
	chosen := dialect{d, mandatory}
	for _, entry := range listed.members() {
		group, known := vocabularies[entry.key]
		chosen.vocabularies |= group
		switch {
		case entry.kind != boolKind:
			l.errors.addf(entry.at, `each entry of "$vocabulary" must be true or false, not %s`, entry.describe())
		case entry.isTrue() && !known:
			l.errors.addf(entry.keyAt, "the metaschema requires the unknown vocabulary %s", quoted(entry.key))
		case entry.isTrue() && group == formats && d == draft2019:
			chosen.vocabularies |= formatAssertion
		}
	}
	return chosen
}
