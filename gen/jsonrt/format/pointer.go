package format

import "strings"

const (
	errPointerStart cause = "a pointer must be empty or start with /"
	errTilde        cause = "a ~ must be followed by 0 or 1"
	errLevels       cause = "it must start with a whole number without leading zeros"
)

// JSONPointer checks a pointer of RFC 6901.
func JSONPointer(s string) error {
	if s != "" && s[0] != '/' {
		return errPointerStart
	}
	for {
		_, rest, found := strings.Cut(s, "~")
		if !found {
			return nil
		}
		if rest == "" || rest[0] != '0' && rest[0] != '1' {
			return errTilde
		}
		s = rest
	}
}

// RelativeJSONPointer checks a relative pointer. It may shift an index, as in
// 0+1/name, which draft 2020-12 allows.
func RelativeJSONPointer(s string) error {
	s, ok := cutNumber(s)
	if ok && s != "" && (s[0] == '+' || s[0] == '-') {
		s, ok = cutNumber(s[1:])
	}
	switch {
	case !ok:
		return errLevels
	case s == "#":
		return nil
	}
	return JSONPointer(s)
}

func cutNumber(s string) (rest string, ok bool) {
	digits := span(s, isDigit)
	return s[digits:], digits == 1 || digits > 1 && s[0] != '0'
}
