package load

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileSize = 64 << 20
	maxDepth    = 1000
)

var tooDeep = fmt.Sprintf("values are nested more than %d deep", maxDepth)

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		err = fmt.Errorf("it is larger than the limit of %d MiB", maxFileSize>>20)
	}
	return data, errors.Join(err, f.Close())
}

// parseFile reads and parses a file. It gives nil if there is no value to go on with.
func parseFile(path string, faults *Diagnostics) *value {
	data, err := readFile(path)
	if err != nil {
		faults.unreadable(path, err)
		return nil
	}
	return parse(path, data, faults)
}

func (ds *Diagnostics) unreadable(path string, err error) {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	ds.addf(Position{File: path}, "cannot be read: %v", err)
}

func isYAML(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml"
}

// parse reads data as YAML or JSON, as the file's name says.
func parse(name string, data []byte, faults *Diagnostics) *value {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		faults.unreadable(name, err)
		return nil
	}
	text := string(data)
	if offset := firstNonText(text); offset >= 0 {
		faults.addf(newCursor(name, text).moveTo(offset), "this is not UTF-8 text; save the file as UTF-8")
		return nil
	}
	if isYAML(name) {
		return parseYAML(name, text, faults)
	}
	return parseJSON(name, text, faults)
}

// firstNonText finds invalid UTF-8, or a NUL as UTF-16 without its mark has them.
func firstNonText(text string) int {
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return -1
}

// cursor turns rising byte offsets into positions. Columns count characters.
type cursor struct {
	text   string
	offset int
	at     Position
}

func newCursor(name, text string) *cursor {
	return &cursor{text: text, at: Position{File: name, Line: 1, Column: 1}}
}

func (c *cursor) moveTo(offset int) Position {
	for ; c.offset < min(offset, len(c.text)); c.offset++ {
		switch b := c.text[c.offset]; {
		case b == '\n', b == '\r' && !strings.HasPrefix(c.text[c.offset:], "\r\n"):
			c.at.Line++
			c.at.Column = 1
		case utf8.RuneStart(b):
			c.at.Column++
		}
	}
	return c.at
}
