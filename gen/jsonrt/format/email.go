package format

import (
	"strings"
	"unicode/utf8"
)

const (
	errNoAt           cause = "it has no @"
	errEmailLength    cause = "it is longer than 254 bytes"
	errLocalLength    cause = "the part before @ is longer than 64 bytes"
	errLocalDots      cause = "the part before @ is empty, or has a dot at an end or beside another"
	errLocalCharacter cause = "the part before @ has a character that is not allowed there"
	errAddressLiteral cause = "the part in brackets must be an IPv4 address, or IPv6: and an IPv6 address"
)

// Email checks a Mailbox of RFC 5321.
func Email(s string) error { return mailbox(s, false, Hostname) }

// InternationalEmail checks a Mailbox of RFC 6531, and leaves its host name to
// the given function. The subpackage idn has the whole check.
func InternationalEmail(s string, hostname func(string) error) error {
	return mailbox(s, utf8.ValidString(s), hostname)
}

func mailbox(s string, international bool, hostname func(string) error) error {
	at := strings.LastIndexByte(s, '@')
	switch {
	case at < 0:
		return errNoAt
	case at > 64:
		return errLocalLength
	case len(s) > 254:
		return errEmailLength
	}
	local, domain := s[:at], s[at+1:]
	if quoted, ok := between(local, '"', '"'); ok {
		if !isQuotedText(quoted, international) {
			return errLocalCharacter
		}
	} else if err := dotString(local, international); err != nil {
		return err
	}
	if literal, ok := between(domain, '[', ']'); ok {
		return addressLiteral(literal)
	}
	return hostname(domain)
}

func dotString(s string, international bool) error {
	isAtomByte := func(c byte) bool {
		return isLabelByte(c) || strings.IndexByte("!#$%&'*+/=?^_`{|}~", c) >= 0 || international && c >= utf8.RuneSelf
	}
	for atom := range strings.SplitSeq(s, ".") {
		if atom == "" {
			return errLocalDots
		}
		if span(atom, isAtomByte) < len(atom) {
			return errLocalCharacter
		}
	}
	return nil
}

func isQuotedText(s string, international bool) bool {
	escaped := false
	for _, r := range s {
		printable := ' ' <= r && r <= '~' || r >= utf8.RuneSelf && international && !escaped
		if !printable || r == '"' && !escaped {
			return false
		}
		escaped = r == '\\' && !escaped
	}
	return !escaped
}

func addressLiteral(s string) error {
	const tag = "IPv6:"
	if IPv4(s) == nil || len(s) > len(tag) && strings.EqualFold(s[:len(tag)], tag) && IPv6(s[len(tag):]) == nil {
		return nil
	}
	return errAddressLiteral
}

// between returns s without its first and last bytes, if they are those given.
func between(s string, first, last byte) (string, bool) {
	if len(s) < 2 || s[0] != first || s[len(s)-1] != last {
		return "", false
	}
	return s[1 : len(s)-1], true
}
