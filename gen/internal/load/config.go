package load

import (
	"path/filepath"
	"slices"
	"strings"
)

// Config holds the settings of a config file:
//
//	initialisms: [SKU]
//	overrides:
//	  "order.json#/$defs/id": {x-go-name: OrderID}
//
// An override sets x-go-* keywords on a schema, and null removes one. Before the
// # stands a path from the config file, the end of a path, a URL, or nothing for
// any input. Of several overrides for one schema, the later wins.
type Config struct {
	Initialisms []string

	path      string
	overrides []*value
}

// ReadConfig reads a config file in JSON or YAML. Its error is Diagnostics.
func ReadConfig(path string) (*Config, error) {
	var faults Diagnostics
	config := &Config{path: path}
	if root := parseFile(path, &faults); root != nil {
		faults.expect(root.is(objectKind), root, "a config file", "an object")
		faults.refuseOtherKeys(root, "initialisms", "overrides")
		config.readInitialisms(root.member("initialisms"), &faults)
		config.readOverrides(root.member("overrides"), &faults)
	}
	if len(faults) > 0 {
		return nil, faults.sorted()
	}
	return config, nil
}

func (c *Config) readInitialisms(list *value, faults *Diagnostics) {
	faults.expect(list == nil || list.is(nullKind) || list.is(arrayKind), list, `"initialisms"`, "an array")
	for _, item := range list.items() {
		c.Initialisms = append(c.Initialisms, identifier(item, "an initialism", faults))
	}
}

func (c *Config) readOverrides(object *value, faults *Diagnostics) {
	faults.expect(object == nil || object.is(nullKind) || object.is(objectKind), object, `"overrides"`, "an object")
	c.overrides = object.members()
	for _, override := range c.overrides {
		faults.expect(override.is(objectKind), override, "an override", "an object of x-go-* keywords")
		faults.refuseOtherKeys(override, goKeywords...)
		for _, setting := range override.members() {
			if setting.kind != nullKind {
				new(GoOptions).set(setting, faults)
			}
		}
	}
}

func (ds *Diagnostics) refuseOtherKeys(object *value, known ...string) {
	for _, member := range object.members() {
		if slices.Contains(known, member.key) {
			continue
		}
		if meant := nearest(member.key, known); meant != "" {
			ds.addf(member.keyAt, "unknown key %s; did you mean %q?", quoted(member.key), meant)
		} else {
			ds.addf(member.keyAt, "unknown key %s; the keys are %s", quoted(member.key), strings.Join(known, ", "))
		}
	}
}

// matchOverrides gives the overrides of each schema, in the config's order.
func (l *loader) matchOverrides() map[*value][]*value {
	config := l.options.Config
	if config == nil {
		return nil
	}
	matches := map[*value][]*value{}
	for _, override := range config.overrides {
		name, fragment := splitFragment(override.key)
		matched := false
		for _, f := range config.filesNamed(name, l.files) {
			if v, err := f.top.find(fragment); err == nil && v.schema != nil {
				matches[v], matched = append(matches[v], override), true
			}
		}
		if !matched {
			l.errors.addf(override.keyAt, "the override %s matches no schema that is in use", quoted(override.key))
		}
	}
	return matches
}

func (c *Config) filesNamed(name string, files []*file) []*file {
	path := filepath.FromSlash(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(c.path), path)
	}
	beside := fileURL(path).Path
	var exact, partial []*file
	for _, f := range files {
		switch {
		case name == "":
			if f.input {
				exact = append(exact, f)
			}
		case name == f.document.URL, name == f.location.String(), f.path != "" && beside == fileURL(f.path).Path:
			exact = append(exact, f)
		case slices.Contains(f.possibleNames(), name):
			partial = append(partial, f)
		}
	}
	if exact != nil {
		return exact
	}
	return partial
}
