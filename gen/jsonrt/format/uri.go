package format

import "strings"

const (
	errNoScheme cause = "it does not start with a scheme such as https:"
	errScheme   cause = "the scheme before the first colon must be a letter and then letters, digits, +, - or dots"
	errPort     cause = "the port must be a number"
	errIPHost   cause = "the host in brackets must be an IPv6 address"
)

// URI checks a URI of RFC 3986, which has a scheme.
func URI(s string) error { return reference(s, true, 0) }

// URIReference checks a URI or a relative reference of RFC 3986.
func URIReference(s string) error { return reference(s, false, 0) }

// IRI checks an IRI of RFC 3987, which has a scheme.
func IRI(s string) error { return reference(s, true, international) }

// IRIReference checks an IRI or a relative reference of RFC 3987.
func IRIReference(s string) error { return reference(s, false, international) }

func reference(s string, needsScheme bool, extra charset) error {
	s, fragment, _ := strings.Cut(s, "#")
	s, query, _ := strings.Cut(s, "?")
	if scheme, rest, ok := strings.Cut(s, ":"); ok && !strings.Contains(scheme, "/") {
		if scheme == "" || !isLetter(scheme[0]) || span(scheme, isSchemeByte) < len(scheme) {
			return errScheme
		}
		s = rest
	} else if needsScheme {
		return errNoScheme
	}
	if rest, ok := strings.CutPrefix(s, "//"); ok {
		var server string
		server, s, _ = strings.Cut(rest, "/")
		if err := authority(server, extra); err != nil {
			return err
		}
	}
	if err := escapedText(s, pathChars|extra); err != nil {
		return err
	}
	if err := escapedText(fragment, pathChars|extra); err != nil {
		return err
	}
	if extra == international {
		extra |= privateUse
	}
	return escapedText(query, pathChars|extra)
}

func isSchemeByte(c byte) bool { return isLabelByte(c) || c == '+' || c == '.' }

func authority(s string, extra charset) error {
	if user, rest, ok := strings.Cut(s, "@"); ok {
		if err := escapedText(user, hostChars|colon|extra); err != nil {
			return err
		}
		s = rest
	}
	if at := strings.LastIndexByte(s, ':'); at >= 0 && !strings.HasSuffix(s, "]") {
		if port := s[at+1:]; span(port, isDigit) < len(port) {
			return errPort
		}
		s = s[:at]
	}
	literal, ok := between(s, '[', ']')
	if !ok {
		return escapedText(s, hostChars|extra)
	}
	if !isFutureAddress(literal) && IPv6(literal) != nil {
		return errIPHost
	}
	return nil
}

// isFutureAddress matches the rule IPvFuture.
func isFutureAddress(s string) bool {
	version, address, _ := strings.Cut(s, ".")
	return len(version) > 1 && version[0]|0x20 == 'v' && span(version[1:], isHex) == len(version)-1 &&
		address != "" && !strings.Contains(address, "%") && escapedText(address, hostChars|colon) == nil
}
