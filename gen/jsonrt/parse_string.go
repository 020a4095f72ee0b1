package jsonrt

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// scanString continues a string from its first special byte to its closing quote.
func scanString(base unsafe.Pointer, i int) (end int, found flags, cause string) {
	for {
		switch c := byteAt(base, i); {
		case c == '"':
			return i, found, ""
		case c == '\\':
			length, review := scanEscape(unsafe.String((*byte)(unsafe.Add(base, i)), 12))
			if length == 0 {
				return i, 0, `a backslash must be followed by one of "\/bfnrt, or by u and four hex digits`
			}
			i += length
			found |= flagEscaped | review
		case c >= utf8.RuneSelf:
			found |= flagNonASCII
			for byteAt(base, i) >= utf8.RuneSelf {
				length := sequenceLength(uint32(wordAt(base, i)))
				if length == 0 {
					return i, 0, "the text is not valid UTF-8"
				}
				i += length
			}
		default:
			return i, 0, "a control character in a string must be escaped"
		}
		i = skipPlain(base, i)
	}
}

// sequenceLength returns the length of the UTF-8 sequence of several bytes that
// the little-endian word w begins with, or 0 if there is no valid one.
func sequenceLength(w uint32) int {
	switch {
	case w&0xc0e0 == 0x80c0:
		if w&0x1e != 0 {
			return 2
		}
	case w&0xc0c0f0 == 0x8080e0:
		if top := w & 0x200f; top != 0 && top != 0x200d { // neither overlong nor a surrogate
			return 3
		}
	case w&0xc0c0c0f8 == 0x808080f0:
		if plane := w&7<<2 | w>>12&3; plane-1 < 16 {
			return 4
		}
	}
	return 0
}

// scanEscape measures the escape that s begins with, and flags one that
// JSON.stringify would not write. The length is 0 if it is invalid.
func scanEscape(s string) (length int, review flags) {
	switch s[1] {
	case '"', '\\', 'b', 'f', 'n', 'r', 't':
		return 2, 0
	case '/':
		return 2, flagReview
	case 'u':
		r, length := unicodeEscape(s)
		if length == 6 && (r < ' ' && shortEscapes[r] == 0 || utf16.IsSurrogate(r)) && !strings.ContainsAny(s[2:6], "ABCDEF") {
			return length, 0
		}
		return length, flagReview
	}
	return 0, 0
}

// unicodeEscape reads \uXXXX, or two that make a surrogate pair.
func unicodeEscape(s string) (r rune, length int) {
	if r = hex4(s[2:6]); r < 0 {
		return 0, 0
	}
	if r&0xfc00 == 0xd800 && len(s) >= 12 && s[6:8] == `\u` {
		if low := hex4(s[8:12]); low >= 0 && low&0xfc00 == 0xdc00 {
			return utf16.DecodeRune(r, low), 12
		}
	}
	return r, 6
}

func hex4(s string) (r rune) {
	for i := range 4 {
		switch c := s[i]; {
		case c-'0' < 10:
			r = r<<4 | rune(c-'0')
		case (c|0x20)-'a' < 6:
			r = r<<4 | rune((c|0x20)-'a'+10)
		default:
			return -1
		}
	}
	return r
}

var escapedBytes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// appendUnescaped appends the content of a scanned string. A lone surrogate
// becomes WTF-8, from which it can be written back.
func appendUnescaped(dst []byte, s string) []byte {
	for len(s) > 0 {
		if s[0] != '\\' {
			plain := strings.IndexByte(s, '\\')
			if plain < 0 {
				return append(dst, s...)
			}
			dst, s = append(dst, s[:plain]...), s[plain:]
		}
		if s[1] != 'u' {
			dst, s = append(dst, escapedBytes[s[1]]), s[2:]
			continue
		}
		r, length := unicodeEscape(s)
		if s = s[length:]; utf16.IsSurrogate(r) {
			dst = append(dst, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		} else {
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}

// finishName scans the rest of a member's name. One with escapes is unescaped
// to the buffer's tail, so that reading and comparing names needs no branch.
func (d *Doc) finishName(member *Value, i int) (end int, cause string) {
	end, found, cause := scanString(d.base, i)
	if cause != "" {
		return end, cause
	}
	member.end = uint32(end)
	member.flags |= found &^ flagEscaped
	if found&flagEscaped != 0 {
		start := len(d.buf)
		d.buf = appendUnescaped(d.buf, d.text(member))
		member.start, member.end = uint32(start), uint32(len(d.buf))
		member.flags |= flagMoved | flagNonASCII
		d.base = unsafe.Pointer(unsafe.SliceData(d.buf))
	}
	return end, ""
}
