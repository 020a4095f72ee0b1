package load

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// readInputs parses every input before any is interpreted, because one may be
// the metaschema of another.
func (l *loader) readInputs() {
	for _, input := range l.options.Inputs {
		for _, s := range l.sourcesOf(input) {
			if !s.input {
				s.input = true
				l.inputs = append(l.inputs, s)
			}
		}
	}
}

func (l *loader) sourcesOf(input string) (sources []*source) {
	if address, err := url.Parse(input); err == nil {
		if builtIn := l.fetchLibrary(address); builtIn != nil {
			return []*source{builtIn}
		}
	}
	for _, path := range l.filesOf(input) {
		sources = append(sources, l.open(path, fileURL(path)))
	}
	return sources
}

func (l *loader) filesOf(input string) []string {
	if info, err := os.Stat(input); err != nil || !info.IsDir() {
		return []string{input}
	}
	var paths []string
	// The final separator makes the walk enter a folder that is a symbolic link.
	root := input + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		hidden := path != root && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil:
			l.errors.unreadable(path, err)
		case !hidden && !entry.IsDir() && l.isSchemaFile(path):
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		l.errors.unreadable(input, err)
	} else if len(paths) == 0 {
		l.errors.addf(Position{File: input}, "the folder holds no .json, .yaml or .yml file")
	}
	return paths
}

func (l *loader) isSchemaFile(path string) bool {
	if !isYAML(path) && !strings.EqualFold(filepath.Ext(path), ".json") {
		return false
	}
	config := l.options.Config
	return config == nil || realPath(config.path) != realPath(path)
}
