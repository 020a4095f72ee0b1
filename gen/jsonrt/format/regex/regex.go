// Package regex checks the format "regex".
package regex

import "github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"

// Pattern checks an ECMA-262 regular expression. The error gives the cause and its place.
func Pattern(s string) error { return syntax.Validate(s) }
