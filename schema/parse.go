package schema

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/amfkit/amfkit/schema/wtf8"
)

const (
	maxDepth = 1000
	maxSize  = 16 << 20
)

// parse gives the Go values that jsonschema validates. Unlike the library's
// own reading, it refuses whatever two parsers could read differently.
func parse(data []byte) (any, error) {
	if len(data) > maxSize {
		return nil, fmt.Errorf("%d bytes are more than the limit of %d", len(data), maxSize)
	}
	if bytes.HasPrefix(data, []byte("\uFEFF")) {
		return nil, errors.New("the text begins with a byte-order mark")
	}
	if !utf8.Valid(data) {
		return nil, fmt.Errorf("at byte %d: the text is not UTF-8", validPrefix(data))
	}
	// jsontext takes a lone surrogate for invalid UTF-8, and two names that
	// differ only in one for the same name, so both checks are made here.
	p := parser{jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))}
	value, err := p.value()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the text holds no value")
	}
	if err != nil {
		return nil, err
	}
	if rest := bytes.TrimLeft(data[p.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return nil, fmt.Errorf("at byte %d: more text follows the value", len(data)-len(rest))
	}
	return value, nil
}

func validPrefix(data []byte) (length int) {
	for {
		r, size := utf8.DecodeRune(data[length:])
		if r == utf8.RuneError && size <= 1 {
			return length
		}
		length += size
	}
}

type parser struct{ *jsontext.Decoder }

func (p parser) value() (any, error) {
	switch p.PeekKind() {
	case '{':
		return p.object()
	case '[':
		return p.array()
	case '"':
		return p.text()
	case '0':
		return p.number()
	}
	token, err := p.ReadToken()
	if err != nil || token.Kind() == 'n' {
		return nil, err
	}
	return token.Kind() == 't', nil
}

func (p parser) object() (map[string]any, error) {
	members := map[string]any{}
	return members, p.container('}', func() error {
		name, err := p.text()
		if err != nil {
			return err
		}
		if _, repeated := members[name]; repeated {
			return p.errorf("the member name %.100q is repeated", name)
		}
		members[name], err = p.value()
		return err
	})
}

func (p parser) array() ([]any, error) {
	var items []any
	err := p.container(']', func() error {
		item, err := p.value()
		items = append(items, item)
		return err
	})
	return items, err
}

func (p parser) container(end jsontext.Kind, readEntry func() error) error {
	if _, err := p.ReadToken(); err != nil {
		return err
	}
	if p.StackDepth() > maxDepth {
		return p.errorf("nesting is deeper than the limit of %d", maxDepth)
	}
	for p.PeekKind() != end {
		if err := readEntry(); err != nil {
			return err
		}
	}
	_, err := p.ReadToken()
	return err
}

func (p parser) text() (string, error) {
	literal, err := p.ReadValue()
	if err != nil {
		return "", err
	}
	return wtf8.Unquote(literal)
}

func (p parser) number() (any, error) {
	literal, err := p.ReadValue()
	if err != nil {
		return nil, err
	}
	number := shorten(string(literal))
	if _, err := number.Float64(); err != nil {
		return nil, p.errorf("the number is beyond the range of a double")
	}
	return number, nil
}

func (p parser) errorf(format string, args ...any) error {
	return fmt.Errorf("at byte %d: %s", p.InputOffset(), fmt.Sprintf(format, args...))
}
