package load

import (
	"errors"
	"net/url"
	"strings"
)

// file is a source as one draft reads it. Only a source without $schema that
// is referred to from several drafts has more than one.
type file struct {
	*source
	document *Document
	top      *resource
	// inherited is the referrer's draft, if the file took it for want of $schema.
	inherited draft
}

// resource is a schema with a base URL of its own, and the schemas inside it.
type resource struct {
	file    *file
	root    *value
	base    *url.URL
	dialect dialect
	anchors map[string][]*value
	// dynamicAnchors holds $recursiveAnchor too, as recursiveAnchor.
	dynamicAnchors map[string]*value
	assertFormats  bool
	// used is set once a schema inside has been built.
	used bool
}

// recursiveAnchor is a name that no $dynamicAnchor can have.
const recursiveAnchor = ""

// resolveURL gives the absolute URL of a reference's document, and its decoded fragment.
func resolveURL(base *url.URL, reference string) (*url.URL, string, error) {
	document, fragment := splitFragment(reference)
	if document == "" {
		return base, fragment, nil
	}
	relative, err := url.Parse(document)
	if err != nil {
		return nil, "", errors.New("it is not a valid URL: " + errors.Unwrap(err).Error())
	}
	address := base.ResolveReference(relative)
	address.Host = strings.ToLower(address.Host)
	return address, fragment, nil
}

func splitFragment(reference string) (document, fragment string) {
	document, fragment, _ = strings.Cut(reference, "#")
	// A stray percent sign can only have been meant literally.
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	return document, fragment
}

// read finds the resources and anchors of a source, once for each draft that matters.
func (l *loader) read(s *source, fallback draft) *file {
	for _, f := range s.readings {
		if f.suits(fallback) {
			return f
		}
	}
	root := s.root
	if len(s.readings) > 0 {
		root = s.reparse()
	}
	if root == nil {
		return nil
	}
	f := &file{source: s, document: &Document{Path: s.path, Input: s.input}}
	if !s.input && root.member("$schema") == nil {
		f.inherited = fallback
	}
	s.readings = append(s.readings, f)
	l.files = append(l.files, f)

	d := l.dialectOf(root, s.location, fallback.dialect())
	// Validators honour the root's $id even beside a $ref that should hide it.
	f.top = l.newResource(f, root, l.baseOf(root.member(d.draft.idKeyword()), s.location), d)
	l.register(f.top)
	if f.top.base.Scheme != "file" {
		f.document.URL = f.top.base.String()
	}
	l.index(root, f.top, true)
	return f
}

func (f *file) suits(referrer draft) bool { return f.inherited == 0 || f.inherited == referrer }

func (l *loader) baseOf(id *value, outer *url.URL) *url.URL {
	base, _, err := resolveURL(outer, id.str())
	if err != nil {
		l.errors.addf(id.at, "cannot use %s as %q: %v", quoted(id.text), id.key, err)
		return outer
	}
	return base
}

func (l *loader) newResource(f *file, root *value, base *url.URL, d dialect) *resource {
	r := &resource{
		file: f, root: root, base: base, dialect: d,
		anchors: map[string][]*value{}, dynamicAnchors: map[string]*value{},
	}
	r.assertFormats = l.options.Formats == "assert" ||
		l.options.Formats == "" && d.vocabularies&formatAssertion != 0 ||
		l.inLibrary(base) || l.inLibrary(f.location) || f.top != nil && l.inLibrary(f.top.base)
	return r
}

func (l *loader) register(r *resource) {
	address := r.base.String()
	l.resources[address] = append(l.resources[address], r)
}

// index assigns v and its subschemas to their resources. Identifiers count only
// if public, which they are not below an unknown keyword.
func (l *loader) index(v *value, r *resource, public bool) {
	if v.resource != nil {
		return
	}
	if v != r.root {
		r = l.embeddedResource(v, r)
		if v == r.root && public {
			l.register(r)
		}
	}
	v.resource = r
	if public || r.root == v {
		r.addAnchors(v)
	}
	for _, member := range v.members() {
		k := keywords[member.key]
		if !k.existsIn(r.dialect.draft) {
			continue
		}
		for _, sub := range k.subschemas(member) {
			if sub.isSchema() {
				sub.definition = holdsDefinitions(member.key)
				l.index(sub, r, public)
			}
		}
	}
}

// embeddedResource gives the resource that v starts, or else the outer one.
func (l *loader) embeddedResource(v *value, outer *resource) *resource {
	d := outer.dialect
	hidden := d.hidesSiblings(v) && v.member("$schema") == nil
	if hidden || !namesDocument(v.member("$id")) && !namesDocument(v.member("id")) {
		return outer
	}
	d = l.dialectOf(v, outer.base, d)
	id := v.member(d.draft.idKeyword())
	if !namesDocument(id) {
		id = v.member(outer.dialect.draft.idKeyword())
	}
	if !namesDocument(id) {
		return outer
	}
	base := l.baseOf(id, outer.base)
	// An $id that repeats its base only to add a fragment is an anchor.
	if _, fragment := splitFragment(id.text); fragment != "" && base.String() == outer.base.String() {
		return outer
	}
	return l.newResource(outer.file, v, base, d)
}

func namesDocument(id *value) bool { return id.str() != "" && id.text[0] != '#' }

func (r *resource) addAnchors(v *value) {
	_, fragment := splitFragment(v.keyword(r.dialect.draft.idKeyword()).str())
	dynamic := v.keyword("$dynamicAnchor").str()
	for _, name := range []string{fragment, v.keyword("$anchor").str(), dynamic} {
		if name != "" {
			r.anchors[name] = append(r.anchors[name], v)
		}
	}
	if dynamic != "" {
		r.dynamicAnchors[dynamic] = v
	}
	if v == r.root && v.keyword("$recursiveAnchor").isTrue() {
		r.dynamicAnchors[recursiveAnchor] = v
	}
}

// adopt makes a schema of a value that only a pointer leads to.
func (l *loader) adopt(v *value) {
	if v.resource != nil {
		return
	}
	outer := v.parent
	v.definition = outer.kind == objectKind && holdsDefinitions(outer.key)
	for outer.resource == nil {
		outer = outer.parent
	}
	l.index(v, outer.resource, false)
}
