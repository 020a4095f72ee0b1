package jsonrt

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// SyntaxError reports input that is not JSON, or is past a limit.
type SyntaxError struct {
	// Offset counts bytes from 0. Line and Column count from 1, Column in code points.
	Offset, Line, Column int
	Message              string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// Position returns the line and column, as in [SyntaxError], of an offset in data.
func Position(data []byte, offset int) (line, column int) {
	before := data[:min(offset, len(data))]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	return 1 + bytes.Count(before, []byte{'\n'}), 1 + utf8.RuneCountInString(borrow(before[lineStart:]))
}

func (d *Doc) syntaxError(offset int, message string) error {
	line, column := Position(d.buf, offset)
	return &SyntaxError{Offset: offset, Line: line, Column: column, Message: message}
}

func (d *Doc) stringError(opening, offset int, cause string) error {
	if offset >= d.size {
		return d.syntaxError(opening, "the input ends before this string does")
	}
	return d.syntaxError(offset, cause)
}

func (d *Doc) depthError(offset, maxDepth int) error {
	return d.syntaxError(offset, "nesting is deeper than the limit of "+strconv.Itoa(maxDepth))
}

func (d *Doc) repeatError(member *Value) error {
	return d.syntaxError(member.Offset(), "the member name "+quote(d.Name(member))+" is repeated")
}

func (d *Doc) unexpected(offset int, wanted string) error {
	input := d.buf[:d.size]
	rest := input[offset:]
	begins := func(prefix string) bool { return bytes.HasPrefix(rest, []byte(prefix)) }
	r, length := utf8.DecodeRune(rest)
	message := fmt.Sprintf("expected %s, found %+q", wanted, r)
	switch {
	case len(bytes.TrimSpace(input)) == 0:
		message = "the input is empty"
	case len(rest) == 0:
		message = "expected " + wanted + ", but the input ends"
	case offset <= 1 && (r == 0 || begins("\xff\xfe") || begins("\xfe\xff")):
		message = "the text looks like UTF-16, but JSON must be UTF-8"
	case r == '\ufeff':
		message = "JSON cannot hold a byte-order mark"
	case r == utf8.RuneError && length == 1:
		message = "the text is not valid UTF-8"
	case begins("//") || begins("/*"):
		message = "JSON cannot hold comments"
	case (r == '}' || r == ']') && bytes.HasSuffix(bytes.TrimSpace(input[:offset]), []byte{','}):
		message = fmt.Sprintf("JSON allows no comma before %q", r)
	case begins("NaN") || begins("Infinity"):
		message = "JSON cannot hold NaN or Infinity"
	}
	return d.syntaxError(offset, message)
}
