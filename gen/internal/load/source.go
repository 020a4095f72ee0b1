package load

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

//go:embed metaschemas/draft*
var metaschemas embed.FS

// source is the content of a file, on disk or built in.
type source struct {
	// path is empty for a built-in file.
	path string
	// location is the URL by which the file was first found.
	location *url.URL
	// root is nil if the file could not be parsed.
	root  *value
	input bool
	// reparse gives the content afresh, for reading it under a second draft.
	reparse  func() *value
	readings []*file
}

func fileURL(path string) *url.URL {
	// Abs fails only without a working directory, when reading fails too.
	absolute, _ := filepath.Abs(path)
	return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}
}

// localPath gives the path of a file URL, from the working directory if possible.
func localPath(address *url.URL) (string, bool) {
	if address.Scheme != "file" || address.Host != "" || !strings.HasPrefix(address.Path, "/") {
		return "", false
	}
	path := filepath.FromSlash(address.Path)
	if filepath.VolumeName(path[1:]) != "" {
		path = path[1:]
	}
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
			return relative, true
		}
	}
	return path, true
}

// realPath gives one name to a file, however it is reached.
func realPath(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, absolute)
}

func (l *loader) open(path string, location *url.URL) *source {
	key := realPath(path)
	if l.sources[key] == nil {
		l.addSource(key, &source{path: path, location: location}, func() *value { return parseFile(path, &l.errors) })
	}
	return l.sources[key]
}

func (l *loader) addSource(key string, s *source, read func() *value) {
	s.root, s.reparse = read(), read
	l.sources[key] = s
}

// fetch finds the file that an absolute URL stands for, or gives nil.
func (l *loader) fetch(address *url.URL) *source {
	return firstOf(address, l.fetchMetaschema, l.fetchMapped, l.fetchLocal, l.fetchLibrary)
}

func firstOf(address *url.URL, places ...func(*url.URL) *source) *source {
	for _, place := range places {
		if found := place(address); found != nil {
			return found
		}
	}
	return nil
}

func (l *loader) fetchLocal(address *url.URL) *source {
	if path, ok := localPath(address); ok {
		return l.openEither(path, address)
	}
	return nil
}

func (l *loader) fetchMapped(address *url.URL) *source {
	for _, path := range l.mappedPaths(address) {
		if found := l.openEither(path, address); found != nil {
			return found
		}
	}
	return nil
}

func (l *loader) mappedPaths(address *url.URL) []string {
	var paths []string
	for _, m := range l.options.Maps {
		if name, ok := nameUnder(m.Prefix, address); ok {
			paths = append(paths, filepath.Join(m.Dir, filepath.FromSlash(name)))
		}
	}
	return paths
}

// withExtension lists the files that may hold a name, as URLs often omit .json.
func withExtension(name string) []string { return []string{name, name + ".json"} }

func (l *loader) openEither(name string, address *url.URL) *source {
	for _, path := range withExtension(name) {
		// Reading a device or a pipe that a schema names might never end.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return l.open(path, address)
		}
	}
	return nil
}

// nameUnder gives the rest of a URL after prefix, unless it would leave the folder.
func nameUnder(prefix string, address *url.URL) (string, bool) {
	rest, ok := strings.CutPrefix(address.String(), prefix)
	name, err := url.PathUnescape(strings.TrimPrefix(rest, "/"))
	return name, ok && err == nil && (name == "" || filepath.IsLocal(name))
}

func (l *loader) fetchLibrary(address *url.URL) *source {
	for _, library := range l.options.Libraries {
		if name, ok := nameUnder(library.BaseURL, address); ok {
			if found := l.openBuiltIn(library.FS, name, address); found != nil {
				return found
			}
		}
	}
	return nil
}

func (l *loader) inLibrary(address *url.URL) bool {
	for _, library := range l.options.Libraries {
		if _, ok := nameUnder(library.BaseURL, address); ok {
			return true
		}
	}
	return false
}

var vocabularyURL = regexp.MustCompile(`^https?://json-schema\.org/(draft/[0-9-]+/meta/[a-z-]+)$`)

func (l *loader) fetchMetaschema(address *url.URL) *source {
	official := &url.URL{Scheme: "https", Host: "json-schema.org"}
	if match := draftURL.FindStringSubmatch(address.String()); match != nil {
		d, _ := draftNamed(match[1], l.draft)
		official.Path = "/" + d.path()
		if d <= draft7 {
			official.Scheme = "http"
		}
	} else if match := vocabularyURL.FindStringSubmatch(address.String()); match != nil {
		official.Path = "/" + match[1]
	} else {
		return nil
	}
	return l.openBuiltIn(metaschemas, "metaschemas"+official.Path, official)
}

func (l *loader) openBuiltIn(files fs.FS, name string, address *url.URL) *source {
	key := strings.TrimSuffix(address.String(), ".json")
	for _, name := range withExtension(name) {
		if l.sources[key] != nil {
			break
		}
		if data, err := fs.ReadFile(files, name); err == nil {
			l.addSource(key, &source{location: address}, func() *value { return parse(address.String(), data, &l.errors) })
		}
	}
	return l.sources[key]
}

// notFound says why fetch gave nothing, and what would help.
func (l *loader) notFound(address *url.URL) error {
	if path, ok := localPath(address); ok {
		return fmt.Errorf("there is no file %s", path)
	}
	if paths := l.mappedPaths(address); len(paths) > 0 {
		return fmt.Errorf("%s is mapped to %s, which is not a file", address, paths[0])
	}
	whole := address.String()
	prefix := whole[:strings.LastIndexAny(whole, "/:")+1]
	switch {
	case l.inLibrary(address):
		return fmt.Errorf("%s is not among the built-in schemas", whole)
	case address.Opaque != "":
		return fmt.Errorf("no schema has the $id %s; add its file to the inputs", whole)
	case strings.Contains(address.Path, ".."):
		return errors.New("its path would leave the folder that serves it")
	case strings.HasSuffix(prefix, "//"):
		prefix = whole
	}
	return fmt.Errorf("%s is remote and is never downloaded; save it in a folder DIR and pass -map %s=DIR", whole, prefix)
}
