package jsonrt

import "strconv"

// appendCompact appends valid JSON text without its white space.
func appendCompact(dst []byte, text string) []byte {
	copied := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i = closingQuote(text, i)
		case c <= ' ' && i == copied:
			copied++
		case c <= ' ':
			dst, copied = append(dst, text[copied:i]...), i+1
		}
	}
	return append(dst, text[copied:]...)
}

// closingQuote returns where the string that opens at i closes, or len(text).
func closingQuote(text string, i int) int {
	for i++; i < len(text); i++ {
		if i += plainPrefix(text[i:]); i == len(text) || text[i] == '"' {
			return i
		}
		if text[i] == '\\' {
			i++
		}
	}
	return len(text)
}

// pointerAtEnd returns the JSON Pointer of the value that is due after some
// unfinished output. Reading it back spares the encoder from tracking a path.
func pointerAtEnd(output []byte) string {
	type level struct {
		object, named bool
		name          string
		index         int
	}
	text, levels := borrow(output), []level{{}}
	for i := 0; i < len(text); i++ {
		top := &levels[len(levels)-1]
		switch text[i] {
		case '{', '[':
			levels = append(levels, level{object: text[i] == '{'})
		case '}', ']':
			levels = levels[:len(levels)-1]
		case ',':
			top.index, top.named = top.index+1, false
		case '"':
			end := closingQuote(text, i)
			if top.object && !top.named && end < len(text) {
				top.name, top.named = text[i+1:end], true
			}
			i = end
		}
	}
	var pointer []byte
	for _, level := range levels[1:] {
		if level.named {
			pointer = appendPointerName(pointer, string(appendUnescaped(nil, level.name)))
		} else if !level.object {
			pointer = strconv.AppendInt(append(pointer, '/'), int64(level.index), 10)
		}
	}
	return string(pointer)
}
