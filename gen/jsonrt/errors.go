package jsonrt

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// ValidationError lists the ways in which a document breaks its schema.
type ValidationError struct {
	Violations []Violation `json:"violations"`
	// Truncated is set when checking stopped at 100 violations, or at 1 MiB of pointers.
	Truncated bool `json:"truncated,omitzero"`
}

// Error gives one violation a line.
func (e *ValidationError) Error() string {
	lines := make([]string, len(e.Violations), len(e.Violations)+1)
	for i, violation := range e.Violations {
		lines[i] = violation.String()
	}
	if e.Truncated {
		lines = append(lines, "and more")
	}
	return strings.Join(lines, "\n")
}

// Violation is one value that one keyword refuses.
type Violation struct {
	// Pointer is the JSON Pointer of the value; it is empty for the whole document.
	Pointer string `json:"pointer"`
	// Keyword is the location of the keyword, such as order.json#/properties/total/minimum.
	Keyword string `json:"keyword"`
	// Message is a plain sentence, safe to print.
	Message string `json:"message"`
	// Offset is where the value begins in the input, in bytes. See [Position].
	Offset int `json:"offset"`
}

// String gives the pointer and the message, safe to print.
func (v Violation) String() string { return placed(v.Pointer, v.Message) }

// RangeError reports a valid number that its Go type cannot hold.
type RangeError struct {
	Pointer string
	// Number is the number as written, cut short if it is long.
	Number string
	Type   string
}

func (e *RangeError) Error() string {
	return placed(e.Pointer, e.Number+" does not fit in "+e.Type+
		`; to keep all digits, give its schema "x-go-type": "json.Number"`)
}

// EncodeError reports a Go value that has no JSON text.
type EncodeError struct {
	Pointer string
	Err     error
}

func (e *EncodeError) Error() string { return placed(e.Pointer, e.Err.Error()) }
func (e *EncodeError) Unwrap() error { return e.Err }

// ValueError reports a value that could be given no verdict, because a pattern
// passed its bound on work, or that a user's own Go type refused to decode.
type ValueError struct {
	Pointer string
	Err     error
}

func (e *ValueError) Error() string { return placed(e.Pointer, e.Err.Error()) }
func (e *ValueError) Unwrap() error { return e.Err }

func placed(pointer, message string) string {
	if pointer == "" {
		return message
	}
	return printable(pointer, 4*excerptLength) + ": " + message
}

// excerptLength is how many bytes of a value a message shows.
const excerptLength = 64

func excerpt(s string, length int) string {
	if len(s) <= length {
		return strings.Clone(s)
	}
	for length > 0 && !utf8.RuneStart(s[length]) {
		length--
	}
	return s[:length] + "…"
}

func quote(s string) string { return strconv.Quote(excerpt(s, excerptLength)) }

// printable escapes what a terminal would act on.
func printable(s string, length int) string {
	s = excerpt(s, length)
	if utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return s
	}
	quoted := strconv.Quote(s)
	return quoted[1 : len(quoted)-1]
}
