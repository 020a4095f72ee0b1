package load

import (
	"fmt"
	"slices"
	"strings"
)

// json gives the compact text of v, or "" for an absent value.
func (v *value) json() JSON {
	if v == nil {
		return ""
	}
	return JSON(v.appendJSON(nil, false))
}

// identity gives a text that two values share if JSON Schema holds them equal.
func (v *value) identity() string { return string(v.appendJSON(nil, true)) }

func (v *value) appendJSON(out []byte, canonical bool) []byte {
	switch {
	case v.kind == stringKind:
		return appendString(out, v.text)
	case v.kind == numberKind && canonical:
		return append(out, parseDecimal(v.text).String()...)
	case v.kind == arrayKind:
		return append(v.appendChildren(append(out, '['), canonical), ']')
	case v.kind == objectKind:
		return append(v.appendChildren(append(out, '{'), canonical), '}')
	}
	return append(out, v.text...)
}

func (v *value) appendChildren(out []byte, canonical bool) []byte {
	children := v.children
	if canonical && v.kind == objectKind {
		children = slices.SortedFunc(slices.Values(children), func(a, b *value) int {
			return strings.Compare(a.key, b.key)
		})
	}
	for i, child := range children {
		if i > 0 {
			out = append(out, ',')
		}
		if v.kind == objectKind {
			out = append(appendString(out, child.key), ':')
		}
		out = child.appendJSON(out, canonical)
	}
	return out
}

// The characters that JSON has a two-letter escape for, and their second letters.
const (
	escapedCharacters = "\"\\\b\f\n\r\t"
	escapeLetters     = `"\bfnrt`
)

// appendString quotes WTF-8 text, giving a lone surrogate its escape back.
func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch escape := strings.IndexByte(escapedCharacters, c); {
		case escape >= 0:
			out = append(out, '\\', escapeLetters[escape])
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		case c == 0xED && i+2 < len(text) && text[i+1] >= 0xA0:
			out = fmt.Appendf(out, `\u%04x`, 0xD000|int(text[i+1]&0x3F)<<6|int(text[i+2]&0x3F))
			i += 2
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}
