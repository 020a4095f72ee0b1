package jsonrt

import (
	"fmt"
	"unicode/utf8"
)

// MinLength is the keyword minLength.
func (d *Doc) MinLength(v *Value, limit int, at string) bool {
	// No code point takes more than 12 bytes, so most strings need no counting.
	return v.kind != KindString || int(v.end-v.start+11)/12 >= limit || d.length(v) >= limit ||
		d.fail(v, at, "/minLength", func() string {
			if v.start == v.end {
				return "the string must not be empty"
			}
			return d.describe(v) + " is shorter than " + plural(limit, "character")
		})
}

// MaxLength is the keyword maxLength.
func (d *Doc) MaxLength(v *Value, limit int, at string) bool {
	return v.kind != KindString || int(v.end-v.start) <= limit || d.length(v) <= limit ||
		d.fail(v, at, "/maxLength", func() string {
			return d.describe(v) + " is longer than " + plural(limit, "character")
		})
}

// length counts code points, of which a lone surrogate is one.
func (d *Doc) length(v *Value) (n int) {
	text := d.Text(v)
	if v.flags&(flagEscaped|flagNonASCII) == 0 {
		return len(text)
	}
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}

// Pattern is a compiled regular expression.
type Pattern struct {
	Source string
	// Match fails only if the pattern backtracks past its bound.
	Match func(string) (bool, error)
}

// Matches tells whether the string or member name v matches.
func (d *Doc) Matches(v *Value, pattern *Pattern) bool {
	if d.err != nil {
		return false
	}
	matches, err := pattern.Match(d.Text(v))
	if err != nil {
		d.Fail(v, fmt.Errorf("pattern %s: %w", printable(pattern.Source, excerptLength), err))
	}
	return matches
}

// Pattern is the keyword pattern.
func (d *Doc) Pattern(v *Value, pattern *Pattern, at string) bool {
	return v.kind != KindString || d.Matches(v, pattern) || d.fail(v, at, "/pattern", func() string {
		return d.describe(v) + " does not match the pattern " + printable(pattern.Source, 2*excerptLength)
	})
}

// Format is the keyword format, where it is asserted.
func (d *Doc) Format(v *Value, name string, check func(string) error, at string) bool {
	if v.kind != KindString {
		return true
	}
	cause := check(d.Text(v))
	return cause == nil || d.fail(v, at, "/format", func() string {
		return d.describe(v) + " is not a valid " + name + ": " + cause.Error()
	})
}
