package load

import "fmt"

// build gives the Schema of an indexed value. References are only queued, so
// the recursion is no deeper than the file.
func (l *loader) build(v *value) *Schema {
	// A value that is no schema is reported by the check of the enclosing one.
	if !v.isSchema() {
		return nil
	}
	if v.schema != nil {
		return v.schema
	}
	s := &Schema{Pointer: v.pointer(), Position: v.at, False: v.is(boolKind) && !v.isTrue()}
	v.schema, s.Document = s, v.resource.file.document
	if v.definition {
		s.Definition = &v.key
	}
	l.add(s, v)
	if !v.resource.used {
		v.resource.used = true
		l.usedResources = append(l.usedResources, v.resource)
	}
	l.checkAgainstMetaschema(v)
	l.buildInPlace(s, v)
	l.buildScalars(s, v)
	l.buildArray(s, v)
	l.buildObject(s, v)
	buildAnnotations(s, v)
	return s
}

func (l *loader) add(s *Schema, origin *value) {
	s.ID = len(l.schemas)
	l.schemas = append(l.schemas, s)
	l.origins = append(l.origins, origin)
}

func (l *loader) buildList(list *value) []*Schema {
	var schemas []*Schema
	for _, item := range list.items() {
		if s := l.build(item); s != nil {
			schemas = append(schemas, s)
		}
	}
	return schemas
}

func (l *loader) buildMembers(object *value) []Member {
	var members []Member
	for _, member := range object.members() {
		if s := l.build(member); s != nil {
			members = append(members, Member{member.key, s})
		}
	}
	return members
}

func (l *loader) buildInPlace(s *Schema, v *value) {
	for _, name := range referenceKeywords {
		if ref := v.keyword(name); ref.is(stringKind) {
			l.pending = append(l.pending, reference{from: s, keyword: ref})
		}
	}
	s.AllOf = l.buildList(v.keyword("allOf"))
	s.AnyOf = l.buildList(v.keyword("anyOf"))
	s.OneOf = l.buildList(v.keyword("oneOf"))
	s.Not = l.build(v.keyword("not"))
	if s.If = l.build(v.keyword("if")); s.If != nil {
		s.Then = l.build(v.keyword("then"))
		s.Else = l.build(v.keyword("else"))
	}
}

func (l *loader) buildScalars(s *Schema, v *value) {
	if types := v.keyword("type"); types.is(stringKind) {
		s.Types = []string{types.text}
	} else {
		s.Types = names(types)
	}
	if enum := v.keyword("enum"); enum != nil {
		s.Enum = []JSON{}
		for _, item := range distinct(enum.items()) {
			s.Enum = append(s.Enum, item.json())
		}
	}
	s.Const = v.keyword("const").json()

	s.Minimum, s.ExclusiveMinimum = s.bounds(v, "minimum", "exclusiveMinimum")
	s.Maximum, s.ExclusiveMaximum = s.bounds(v, "maximum", "exclusiveMaximum")
	s.MultipleOf = v.keyword("multipleOf").json()

	s.MinLength, s.MaxLength = countOf(v.keyword("minLength")), countOf(v.keyword("maxLength"))
	if pattern := v.keyword("pattern"); pattern.is(stringKind) {
		s.Pattern = &pattern.text
		l.checkPattern(s, pattern.text, pattern.at)
	}
	s.Format = v.keyword("format").str()
	s.AssertFormat = s.Format != "" && v.resource.assertFormats
}

func (s *Schema) bounds(v *value, inclusive, exclusive string) (JSON, JSON) {
	bound, strict := v.keyword(inclusive), v.keyword(exclusive)
	switch {
	case v.resource.dialect.draft > draft4:
		return bound.json(), strict.json()
	case bound != nil && strict.isTrue():
		s.spells(exclusive, inclusive)
		return "", bound.json()
	}
	return bound.json(), ""
}

func (l *loader) buildArray(s *Schema, v *value) {
	if items := v.keyword("items"); items.is(arrayKind) {
		s.PrefixItems = l.buildList(items)
		s.spells("prefixItems", "items")
		if s.Items = l.build(v.keyword("additionalItems")); s.Items != nil {
			s.spells("items", "additionalItems")
		}
	} else {
		s.PrefixItems = l.buildList(v.keyword("prefixItems"))
		s.Items = l.build(items)
	}
	if s.Contains = l.build(v.keyword("contains")); s.Contains != nil {
		s.MinContains, s.MaxContains = countOf(v.keyword("minContains")), countOf(v.keyword("maxContains"))
		s.ContainsEvaluates = v.resource.dialect.draft >= draft2020
	}
	s.UnevaluatedItems = l.build(v.keyword("unevaluatedItems"))
	s.MinItems, s.MaxItems = countOf(v.keyword("minItems")), countOf(v.keyword("maxItems"))
	s.UniqueItems = v.keyword("uniqueItems").isTrue()
}

func (l *loader) buildObject(s *Schema, v *value) {
	s.Properties = l.buildMembers(v.keyword("properties"))
	s.PatternProperties = l.buildMembers(v.keyword("patternProperties"))
	for _, member := range v.keyword("patternProperties").members() {
		l.checkPattern(s, member.key, member.keyAt)
	}
	s.AdditionalProperties = l.build(v.keyword("additionalProperties"))
	s.UnevaluatedProperties = l.build(v.keyword("unevaluatedProperties"))
	s.PropertyNames = l.build(v.keyword("propertyNames"))
	s.MinProperties, s.MaxProperties = countOf(v.keyword("minProperties")), countOf(v.keyword("maxProperties"))
	s.Required = names(v.keyword("required"))

	old := v.keyword("dependencies")
	if s.DependentSchemas = l.buildMembers(old); s.DependentSchemas != nil {
		s.spells("dependentSchemas", "dependencies")
	}
	if s.DependentRequired = dependencies(old); s.DependentRequired != nil {
		s.spells("dependentRequired", "dependencies")
	}
	s.DependentSchemas = append(s.DependentSchemas, l.buildMembers(v.keyword("dependentSchemas"))...)
	s.DependentRequired = append(s.DependentRequired, dependencies(v.keyword("dependentRequired"))...)
}

func dependencies(object *value) []Dependency {
	var list []Dependency
	for _, member := range object.members() {
		if required := names(member); required != nil {
			list = append(list, Dependency{member.key, required})
		}
	}
	return list
}

func buildAnnotations(s *Schema, v *value) {
	s.Title, s.Description = v.member("title").str(), v.member("description").str()
	s.Default = v.member("default").json()
	for _, name := range []string{"x-deprecated-reason", "deprecationMessage", "deprecated"} {
		if s.DeprecationReason == "" {
			s.DeprecationReason = v.member(name).str()
		}
	}
	deprecated := v.member("deprecated")
	s.Deprecated = deprecated.isTrue() || s.DeprecationReason != "" && !deprecated.is(boolKind)
	if !s.Deprecated {
		s.DeprecationReason = ""
	}
}

func (s *Schema) spells(keyword, as string) {
	if s.OldKeywords == nil {
		s.OldKeywords = map[string]string{}
	}
	s.OldKeywords[keyword] = as
}

func (l *loader) checkPattern(s *Schema, pattern string, at Position) {
	if l.options.CheckPattern == nil {
		return
	}
	err, checked := l.patterns[pattern]
	if !checked {
		err = l.options.CheckPattern(pattern)
		l.patterns[pattern] = err
	}
	if err != nil {
		message := fmt.Sprintf("cannot use the pattern %s: %v", quoted(pattern), err)
		l.badPatterns = append(l.badPatterns, flaw{s, Diagnostic{at, message}})
	}
}

func countOf(v *value) *int {
	if !v.is(numberKind) {
		return nil
	}
	return new(parseDecimal(v.text).count())
}

func names(list *value) []string {
	var texts []string
	for _, item := range distinct(list.items()) {
		texts = append(texts, item.text)
	}
	return texts
}

// distinct keeps the first of each set of equal values.
func distinct(values []*value) []*value {
	var kept []*value
	seen := map[string]bool{}
	for _, v := range values {
		if identity := v.identity(); !seen[identity] {
			seen[identity] = true
			kept = append(kept, v)
		}
	}
	return kept
}
