// Package idn checks the formats that hold internationalised domain names, by
// IDNA2008. Its errors read as those of package format do.
package idn

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"

	"github.com/amfkit/amfkit/gen/jsonrt/format"
)

// maxBytes is more than any name of 253 characters takes in UTF-8. It bounds
// Punycode, which is quadratic.
const maxBytes = 253 * utf8.UTFMax

var (
	errLength    = errors.New("the host name is longer than 253 characters")
	errPunycode  = errors.New("an xn-- label is not the Punycode of an international name")
	errHyphen    = errors.New("an international label has a hyphen at an end, or in its third and fourth places")
	errCharacter = errors.New("the host name has a character that IDNA2008 does not allow where it stands")
	errRules     = errors.New("the host name breaks IDNA2008's rules on characters, normal form or direction of writing")
)

var (
	// Hyphens are checked here: the library counts their places in bytes, and
	// refuses plain labels such as ab--cd.
	profile = idna.New(idna.ValidateForRegistration(), idna.CheckHyphens(false), idna.VerifyDNSLength(false))

	wideDots = strings.NewReplacer("\u3002", ".", "\uFF0E", ".", "\uFF61", ".")
)

// ASCIIHostname checks the format "hostname": RFC 1123, with valid xn-- labels.
func ASCIIHostname(s string) error {
	if err := format.Hostname(s); err != nil || !hasPunycode(s) {
		return err
	}
	return international(s)
}

// Hostname checks the format "idn-hostname": RFC 5890.
func Hostname(s string) error {
	switch {
	case isASCII(s):
		return ASCIIHostname(s)
	case len(s) > maxBytes:
		return errLength
	case !utf8.ValidString(s):
		return errCharacter
	}
	return international(wideDots.Replace(s))
}

// Email checks the format "idn-email": RFC 6531.
func Email(s string) error {
	return format.InternationalEmail(s, func(host string) error { return Hostname(norm.NFC.String(host)) })
}

func international(name string) error {
	name = strings.Map(lowerASCII, name)
	for label := range strings.SplitSeq(name, ".") {
		if err := checkLabel(label); err != nil {
			return err
		}
	}
	ascii, err := profile.ToASCII(name)
	if err != nil {
		return errRules
	}
	return format.Hostname(ascii)
}

func checkLabel(label string) error {
	if hasPunycode(label) {
		decoded, err := idna.Punycode.ToUnicode(label)
		if err != nil || isASCII(decoded) {
			return errPunycode
		}
		if encoded, err := idna.Punycode.ToASCII(decoded); err != nil || encoded != label {
			return errPunycode
		}
		label = decoded
	}
	if isASCII(label) {
		return nil
	}
	runes := []rune(label)
	if runes[0] == '-' || runes[len(runes)-1] == '-' || len(runes) > 3 && runes[2] == '-' && runes[3] == '-' {
		return errHyphen
	}
	for i := range runes {
		if !allowed(runes, i) {
			return errCharacter
		}
	}
	return nil
}

func hasPunycode(name string) bool {
	for label := range strings.SplitSeq(name, ".") {
		if len(label) >= 4 && label[2] == '-' && strings.EqualFold(label[:4], "xn--") {
			return true
		}
	}
	return false
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}
