package jsonrt

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
	"unsafe"
)

var shortEscapes = [utf8.RuneSelf]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

// AppendQuoted appends s as a JSON string, escaped as JSON.stringify does it.
// A lone surrogate may be held as WTF-8; ok is false for other invalid UTF-8.
func AppendQuoted(dst []byte, s string) (quoted []byte, ok bool) {
	dst = append(slices.Grow(dst, len(s)+4), '"')
	copied, i := 0, 0
	for {
		if i += plainPrefix(s[i:]); i == len(s) {
			return append(append(dst, s[copied:]...), '"'), true
		}
		c := s[i]
		if c < utf8.RuneSelf {
			dst = append(dst, s[copied:i]...)
			if short := shortEscapes[c]; short != 0 {
				dst = append(dst, '\\', short)
			} else {
				dst = appendUnicodeEscape(dst, rune(c))
			}
			i++
			copied = i
			continue
		}
		for i < len(s) && s[i] >= utf8.RuneSelf {
			if length := sequenceLength(firstFour(s[i:])); length > 0 {
				i += length
				continue
			}
			half := surrogate(s[i:])
			if half == 0 || half < 0xdc00 && surrogate(s[i+3:]) >= 0xdc00 {
				return dst, false
			}
			dst = appendUnicodeEscape(append(dst, s[copied:i]...), half)
			i += 3
			copied = i
		}
	}
}

// plainPrefix counts the bytes of s before the first special one.
func plainPrefix(s string) int {
	base := unsafe.Pointer(unsafe.StringData(s))
	if len(s) < 8 {
		for i := range len(s) {
			if special(uint64(s[i]))&0x80 != 0 {
				return i
			}
		}
		return len(s)
	}
	i := 0
	for i+24 <= len(s) && special(wordAt(base, i))|special(wordAt(base, i+8)) == 0 {
		i += 16
	}
	for ; ; i += 8 {
		i = min(i, len(s)-8) // the last word overlaps the one before
		if found := special(wordAt(base, i)); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
		if i == len(s)-8 {
			return len(s)
		}
	}
}

// copyIfPlain copies s while it checks that no byte is special. Short strings
// are read as two halves that overlap, which spares them a loop.
func copyIfPlain(dst []byte, s string) bool {
	src, n := unsafe.Slice(unsafe.StringData(s), len(s)), len(s)
	order := binary.LittleEndian
	switch {
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			w := order.Uint64(src[i : i+8])
			if special(w) != 0 {
				return false
			}
			order.PutUint64(dst[i:i+8], w)
		}
		last := order.Uint64(src[n-8:])
		order.PutUint64(dst[n-8:], last)
		return special(last) == 0
	case n >= 4:
		head, tail := order.Uint32(src), order.Uint32(src[n-4:])
		order.PutUint32(dst, head)
		order.PutUint32(dst[n-4:], tail)
		return special(uint64(head)|uint64(tail)<<32) == 0
	case n > 0:
		dst[0], dst[n/2], dst[n-1] = s[0], s[n/2], s[n-1]
		return special(uint64(s[0])|uint64(s[n/2])<<8|uint64(s[n-1])<<16)&0xffffff == 0
	}
	return true
}

func firstFour(s string) uint32 {
	if len(s) >= 4 {
		return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
	}
	var padded [4]byte
	copy(padded[:], s)
	return binary.LittleEndian.Uint32(padded[:])
}

// surrogate returns the WTF-8 surrogate that s begins with, or 0.
func surrogate(s string) rune {
	if firstFour(s)&0xc0e0ff != 0x80a0ed {
		return 0
	}
	return 0xd000 | rune(s[1]&0x3f)<<6 | rune(s[2]&0x3f)
}

func appendUnicodeEscape(dst []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(dst, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
