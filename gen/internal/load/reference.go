package load

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

var referenceKeywords = []string{"$ref", "$dynamicRef", "$recursiveRef"}

// reference is one use of those keywords.
type reference struct {
	from    *Schema
	keyword *value
	// failure says why the reference has no target.
	failure error
}

func (r reference) diagnostic() Diagnostic {
	return Diagnostic{r.keyword.at, fmt.Sprintf("cannot resolve %s %s: %v", r.keyword.key, quoted(r.keyword.text), r.failure)}
}

// resolveReferences builds all that the pending references lead to. One that
// fails is tried again after more files are read, as they may hold its $id.
func (l *loader) resolveReferences() {
	for {
		files := len(l.files)
		for len(l.pending) > 0 {
			next := l.pending[0]
			l.pending = l.pending[1:]
			if next.failure = l.link(next); next.failure != nil {
				l.dangling = append(l.dangling, next)
			}
		}
		l.buildDynamicTargets()
		if len(l.pending) == 0 && len(l.files) == files {
			return
		}
		l.pending, l.dangling = append(l.pending, l.dangling...), nil
	}
}

func (l *loader) link(ref reference) error {
	r, fragment, err := l.findResource(ref.keyword.parent.resource, ref.keyword.text)
	if err != nil {
		return err
	}
	target, err := r.find(fragment)
	if err != nil {
		target, err = l.findMisspelt(r, ref.keyword, err)
	}
	if err != nil {
		return err
	}
	if !target.isSchema() {
		return fmt.Errorf("it leads to %s, which is not a schema", target.describe())
	}
	l.adopt(target)
	isDynamic := ref.keyword.key == "$dynamicRef" && fragment != "" || ref.keyword.key == "$recursiveRef"
	if isDynamic && r.dynamicAnchors[fragment] == target {
		l.dynamicRefs = append(l.dynamicRefs, dynamicRef{ref.from, len(ref.from.Refs), fragment})
	}
	ref.from.Refs = append(ref.from.Refs, l.build(target))
	return nil
}

func (l *loader) findResource(from *resource, reference string) (*resource, string, error) {
	address, fragment, err := resolveURL(from.base, reference)
	if err != nil || address.String() == from.base.String() {
		return from, fragment, err
	}
	if r, err := l.identified(from, address); r != nil || err != nil {
		return r, fragment, err
	}
	// A schema is often published under its $id and kept beside its siblings.
	// The reference has been parsed once, so this cannot fail.
	sibling, _, _ := resolveURL(from.file.location, reference)
	s := firstOf(address, l.fetchMetaschema, l.fetchMapped)
	if s == nil && address.Scheme == "file" {
		s = l.fetchLocal(address)
	}
	if s == nil && sibling.String() != address.String() {
		s = l.fetch(sibling)
	}
	if s == nil {
		s = l.fetchLibrary(address)
	}
	if s == nil {
		return nil, "", l.missing(address, sibling)
	}
	f := l.read(s, from.dialect.draft)
	if f == nil {
		return nil, "", errors.New("its file is broken")
	}
	return f.top, fragment, nil
}

func (l *loader) missing(address, sibling *url.URL) error {
	if sibling.Scheme != "file" || sibling.String() == address.String() {
		return l.notFound(address)
	}
	if address.Scheme != "http" && address.Scheme != "https" {
		return l.notFound(sibling)
	}
	return fmt.Errorf("%w, and %w", l.notFound(sibling), l.notFound(address))
}

// identified finds a resource by its $id: first in the referring file, then in
// the inputs, then in the other files read so far.
func (l *loader) identified(from *resource, address *url.URL) (*resource, error) {
	var own, inputs, others []*value
	for _, r := range l.resources[address.String()] {
		switch {
		case r.file == from.file:
			own = append(own, r.root)
		case r.file.input:
			inputs = append(inputs, r.root)
		case r.file.suits(from.dialect.draft):
			others = append(others, r.root)
		}
	}
	// A file that is served under the URL outranks one that only claims it.
	if len(own)+len(inputs) == 0 && len(others) > 0 && l.fetch(address) != nil {
		return nil, nil
	}
	for _, roots := range [][]*value{own, inputs, others} {
		if len(roots) > 0 {
			return roots[0].resource, unambiguous(roots)
		}
	}
	return nil, nil
}

// unambiguous lets an identifier be repeated only on equal schemas.
func unambiguous(named []*value) error {
	first := named[0]
	if i := slices.IndexFunc(named, func(v *value) bool { return v != first && v.identity() != first.identity() }); i >= 0 {
		return fmt.Errorf("it names both the schema at %s and the one at %s", first.at, named[i].at)
	}
	return nil
}

func (r *resource) find(fragment string) (*value, error) {
	if fragment == "" || strings.HasPrefix(fragment, "/") {
		if target := r.root.follow(fragment); target != nil {
			return target, nil
		}
		return nil, fmt.Errorf("%s has nothing at that pointer", r.describe())
	}
	named := r.anchors[fragment]
	if len(named) == 0 {
		return nil, fmt.Errorf("%s has no such anchor", r.describe())
	}
	return named[0], unambiguous(named)
}

var slashEscaper = strings.NewReplacer("%2F", "~1", "%2f", "~1")

// findMisspelt reads a fragment that leads nowhere as lenient validators do.
// If that finds nothing either, it returns failure.
func (l *loader) findMisspelt(r *resource, ref *value, failure error) (*value, error) {
	_, fragment := splitFragment(slashEscaper.Replace(ref.text))
	var target *value
	switch named := r.anchors[fragment]; {
	case fragment == "/":
		target = r.root
	case len(named) > 0 && unambiguous(named) == nil: // an $id that looks like a pointer
		target = named[0]
	case strings.Contains(fragment, "/"):
		target = r.root.follow("/" + strings.TrimPrefix(fragment, "/"))
	}
	if !target.isSchema() {
		return nil, failure
	}
	l.warnings.addf(ref.at, "%s %s leads nowhere as it is written, and is taken to mean %s",
		ref.key, quoted(ref.text), quoted("#"+target.pointer()))
	return target, nil
}

func (r *resource) describe() string {
	if r.root.parent == nil {
		return r.root.at.File
	}
	return fmt.Sprintf("the schema with its own %s at %s", r.dialect.draft.idKeyword(), r.root.at)
}
