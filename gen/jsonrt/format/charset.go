package format

import "unicode/utf8"

const (
	errPercent   cause = "a % must be followed by two hexadecimal digits"
	errSpace     cause = "it has a space, which must be written as %20"
	errCharacter cause = "it has a character that must be percent-encoded where it stands"
)

// charset is a union of the sets of characters that URIs are made of.
type charset uint8

const (
	hostChars     charset = 1 << iota // unreserved and sub-delims
	colon                             // :
	pathMarks                         // @ / ?
	otherMarks                        // # [ ]
	international                     // ucschar
	privateUse                        // iprivate

	pathChars = hostChars | colon | pathMarks
)

var asciiCharsets = func() (table [256]charset) {
	add := func(set charset, chars string) {
		for _, c := range chars {
			table[c] = set
		}
	}
	add(hostChars, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~!$&'()*+,;=")
	add(colon, ":")
	add(pathMarks, "@/?")
	add(otherMarks, "#[]")
	return table
}()

// wideCharset classifies a code point beyond ASCII, by RFC 3987.
func wideCharset(r rune) charset {
	switch {
	case r < 0xA0, 0xFDD0 <= r && r <= 0xFDEF, 0xFFF0 <= r && r <= 0xFFFF, r&0xFFFE == 0xFFFE, 0xE0000 <= r && r <= 0xE0FFF:
		return 0
	case 0xE000 <= r && r <= 0xF8FF, r >= 0xF0000:
		return privateUse
	default:
		return international
	}
}

// escapedText checks that s has only allowed characters and percent-escapes.
func escapedText(s string, allowed charset) error {
	for i := 0; i < len(s); {
		switch c := s[i]; {
		case asciiCharsets[c]&allowed != 0:
			i++
		case c == '%':
			if len(s) < i+3 || !isHex(s[i+1]) || !isHex(s[i+2]) {
				return errPercent
			}
			i += 3
		case c == ' ':
			return errSpace
		default:
			r, size := utf8.DecodeRuneInString(s[i:])
			if wideCharset(r)&allowed == 0 {
				return errCharacter
			}
			i += size
		}
	}
	return nil
}
