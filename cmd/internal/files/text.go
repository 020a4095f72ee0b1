// Package files reads text as people save it, and writes files without ever
// leaving one half written.
package files

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the text of r in UTF-8. A byte-order mark is dropped, and UTF-16
// that has one is converted. Other bytes pass unchanged, valid or not.
func Text(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	// The decoder hands over 4 kB at a time, too little for streams of gigabytes.
	if first, err := buffered.Peek(1); err == nil && first[0] < 0x80 {
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

// ReadText returns the [Text] of a file.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAllText(file, path)
}

// maxText is above what a keyring, or the indented content of an envelope, needs.
const maxText = 64 << 20

// ReadAllText returns the [Text] of r, up to a limit whose error gives name.
func ReadAllText(r io.Reader, name string) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(Text(r), maxText+1))
	if len(text) > maxText {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, maxText>>20)
	}
	return text, err
}
