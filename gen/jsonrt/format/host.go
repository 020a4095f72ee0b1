package format

import (
	"net/netip"
	"strings"
)

const (
	errIPv4          cause = "it must be four numbers from 0 to 255, without leading zeros, joined by dots"
	errIPv6          cause = "it must be eight groups of up to four hexadecimal digits, joined by colons or shortened with one ::"
	errIPv6Zone      cause = "it must not have a zone after %"
	errHostLength    cause = "the host name is longer than 253 characters"
	errLabelEmpty    cause = "the host name is empty, or has a dot at an end or beside another"
	errLabelLength   cause = "a label of the host name is longer than 63 characters"
	errLabelHyphen   cause = "a label of the host name starts or ends with a hyphen"
	errHostCharacter cause = "the host name may hold only ASCII letters, digits, hyphens and dots"
)

// IPv4 checks a dotted-quad address.
func IPv4(s string) error {
	if strings.Contains(s, ":") {
		return errIPv4
	}
	if _, err := netip.ParseAddr(s); err != nil {
		return errIPv4
	}
	return nil
}

// IPv6 checks an address of RFC 4291, section 2.2.
func IPv6(s string) error {
	if strings.Contains(s, "%") {
		return errIPv6Zone
	}
	if address, err := netip.ParseAddr(s); err != nil || !address.Is6() {
		return errIPv6
	}
	return nil
}

// Hostname checks the syntax of RFC 1123, section 2.1. It does not decode xn--
// labels, as the subpackage idn does.
func Hostname(s string) error {
	if len(s) > 253 {
		return errHostLength
	}
	for label := range strings.SplitSeq(s, ".") {
		switch {
		case label == "":
			return errLabelEmpty
		case span(label, isLabelByte) < len(label):
			return errHostCharacter
		case len(label) > 63:
			return errLabelLength
		case label[0] == '-' || label[len(label)-1] == '-':
			return errLabelHyphen
		}
	}
	return nil
}

func isLabelByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '-' }
