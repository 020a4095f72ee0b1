package load

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

var compiledMetaschemas = sync.OnceValue(func() map[draft]*jsonschema.Schema {
	compiled := map[draft]*jsonschema.Schema{}
	for d := draft4; d <= latest; d++ {
		// The library has these URLs built in, and loads nothing for them.
		compiled[d] = jsonschema.MustCompile("https://json-schema.org/" + d.path())
	}
	return compiled
})

// checkAgainstMetaschema has jsonschema/v5 judge the keywords of one schema.
// Going schema by schema holds each to its own draft, covers those that only a
// pointer leads to, and keeps the time linear.
func (l *loader) checkAgainstMetaschema(v *value) {
	d := v.resource.dialect.draft
	instance := map[string]any{}
	for _, member := range v.members() {
		if k := keywords[member.key]; v.keyword(member.key) != nil && !isHarmless(member, k, d) {
			instance[member.key] = standIn(member, k.shape)
		}
	}
	if len(instance) == 0 {
		return
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](compiledMetaschemas()[d].Validate(instance))
	if !failed {
		return
	}
	for _, location := range deepestLocations(failure) {
		if culprit := locate(v, location); culprit != v {
			l.errors.addf(culprit.at, "%s", explain(v, culprit))
		} else {
			l.errors.addf(v.at, "this is not a valid %s schema: %v", d, failure)
		}
	}
}

// deepestLocations lists the instance locations that have no failure below them.
func deepestLocations(failure *jsonschema.ValidationError) []string {
	var all []string
	enclosing := map[string]bool{}
	for queue := []*jsonschema.ValidationError{failure}; len(queue) > 0; queue = queue[1:] {
		location := queue[0].InstanceLocation
		all = append(all, location)
		for location != "" {
			location = location[:strings.LastIndexByte(location, '/')]
			enclosing[location] = true
		}
		queue = append(queue, queue[0].Causes...)
	}
	var deepest []string
	for _, location := range all {
		if !enclosing[location] {
			enclosing[location] = true
			deepest = append(deepest, location)
		}
	}
	return deepest
}

// locate finds the value that a location in the stand-in of a schema came from.
func locate(schema *value, location string) *value {
	tokens := strings.Split(location, "/")
	if len(tokens) == 1 {
		return schema
	}
	v := schema.member(tokens[1])
	for _, token := range tokens[2:] {
		index, _ := strconv.Atoi(token)
		v = v.children[index]
	}
	return v
}

var (
	jsonTypes = []string{"array", "boolean", "integer", "null", "number", "object", "string"}
	typeList  = strings.Join(jsonTypes, ", ")
)

// expectations says what each shape takes, and then what its entries take.
var expectations = map[shape][]string{
	oneSchema:        {"a schema"},
	schemaList:       {"an array of one or more schemas", "a schema"},
	schemaMap:        {"an object of schemas", "a schema"},
	schemaOrList:     {"a schema or an array of one or more schemas", "a schema"},
	schemaOrNamesMap: {"an object", "a schema or an array of property names", "a string"},
	nameList:         {"an array of property names", "a string"},
	namesMap:         {"an object", "an array of property names", "a string"},
	typeNames:        {"one or more of " + typeList, "one of " + typeList},
	valueList:        {"an array"},
	count:            {"a whole number, 0 or more"},
	number:           {"a number"},
	positiveNumber:   {"a number above 0"},
	exclusiveBound:   {"a number"},
	text:             {"a string"},
	boolean:          {"true or false"},
}

func explain(schema, culprit *value) string {
	member, depth := culprit, 0
	for ; member.parent != schema; member = member.parent {
		depth++
	}
	s, d := keywords[member.key].shape, schema.resource.dialect.draft
	expected, hint := expectations[s][depth], ""
	switch {
	case s == exclusiveBound && d == draft4:
		expected = "true or false in draft 4"
	case s == exclusiveBound && culprit.kind == boolKind:
		hint = "; only draft 4 takes true or false" + draftHint(schema, draft4)
	case s == schemaOrList && d >= draft2020:
		expected = "a schema"
		if culprit.kind == arrayKind {
			hint = `; draft 2020-12 lists the items of a tuple in "prefixItems"` + draftHint(schema, draft7)
		}
	case s == nameList && depth == 0 && culprit.kind == boolKind:
		hint = `; list the property in the "required" of the object that holds it`
	}
	subject := []string{"%q", "each entry of %q", "each name in %q"}[depth]
	return fmt.Sprintf(subject+" must be %s, not %s%s", member.key, expected, culprit.describe(), hint)
}

// draftHint suggests an older draft, unless the schema's file names its own.
func draftHint(schema *value, older draft) string {
	if strings.Contains(schema.resource.file.top.root.member("$schema").str(), "draft") {
		return ""
	}
	return fmt.Sprintf("; if the schema is written for %s, pass -draft %s", older, draftNames[older])
}
