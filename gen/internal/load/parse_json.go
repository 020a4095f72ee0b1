package load

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

const jsonSpace = " \t\r\n"

type jsonParser struct {
	decoder *jsontext.Decoder
	cursor  *cursor
	faults  *Diagnostics
}

func parseJSON(name, text string, faults *Diagnostics) *value {
	p := jsonParser{
		// The decoder counts a lone surrogate escape as invalid UTF-8, and would
		// stop at the first repeated key.
		decoder: jsontext.NewDecoder(strings.NewReader(text),
			jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)),
		cursor: newCursor(name, text),
		faults: faults,
	}
	root, err := p.value()
	if err != nil {
		p.report(err)
		return nil
	}
	if rest := strings.TrimLeft(text[p.decoder.InputOffset():], jsonSpace); rest != "" {
		faults.addf(p.cursor.moveTo(len(text)-len(rest)), "invalid JSON: there is more text after the value")
		return nil
	}
	return root
}

func (p *jsonParser) report(err error) {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		p.faults.addf(p.cursor.moveTo(len(p.cursor.text)), "invalid JSON: the file ends inside a value")
	case errors.Is(err, io.EOF):
		p.faults.addf(p.cursor.at, "the file is empty")
	case isSyntax:
		at := p.cursor.moveTo(int(syntax.ByteOffset))
		p.faults.addf(at, "invalid JSON: %v%s", syntax.Err, syntaxHint(p.cursor.text[p.cursor.offset:]))
	default:
		p.faults.addf(p.cursor.at, "%v", err)
	}
}

func syntaxHint(rest string) string {
	if strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") {
		return "; JSON has no comments, so use $comment"
	}
	next, isComma := strings.CutPrefix(rest, ",")
	if strings.IndexAny(strings.TrimLeft(next, jsonSpace), "]}") == 0 && isComma {
		return "; JSON allows no comma before a closing bracket"
	}
	return ""
}

func (p *jsonParser) value() (*value, error) {
	switch p.decoder.PeekKind() {
	case '{':
		return p.container(objectKind, '}')
	case '[':
		return p.container(arrayKind, ']')
	}
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return nil, err
	}
	end := int(p.decoder.InputOffset())
	start := end - len(raw)
	v := &value{kind: numberKind, text: p.cursor.text[start:end], at: p.cursor.moveTo(start)}
	switch raw[0] {
	case '"':
		v.kind, v.text = stringKind, unquote(v.text)
	case 't', 'f':
		v.kind = boolKind
	case 'n':
		v.kind = nullKind
	}
	return v, nil
}

func (p *jsonParser) container(k kind, closer jsontext.Kind) (*value, error) {
	if _, err := p.decoder.ReadToken(); err != nil {
		return nil, err
	}
	v := &value{kind: k, at: p.cursor.moveTo(int(p.decoder.InputOffset()) - 1)}
	if p.decoder.StackDepth() > maxDepth {
		return nil, errors.New(tooDeep)
	}
	for p.decoder.PeekKind() != closer {
		first, err := p.value()
		if err != nil {
			return nil, err
		}
		if k == arrayKind {
			v.addItem(first)
			continue
		}
		member, err := p.value()
		if err != nil {
			return nil, err
		}
		v.addMember(first.text, first.at, member, p.faults)
	}
	_, err := p.decoder.ReadToken()
	return v, err
}

// unquote decodes a valid JSON string. Unlike jsontext, it keeps a lone
// surrogate, as WTF-8.
func unquote(literal string) string {
	rest := literal[1 : len(literal)-1]
	var out []byte
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		if !found {
			return string(out) + plain
		}
		out = append(out, plain...)
		switch escape[0] {
		case 'u':
			var r rune
			r, rest = cutCodePoint(escape[1:])
			out = appendWTF8(out, r)
		case '/':
			rest = escape
		default:
			out = append(out, escapedCharacters[strings.IndexByte(escapeLetters, escape[0])])
			rest = escape[1:]
		}
	}
}

// cutCodePoint reads the digits after a \u, and the next escape if the two are a pair.
func cutCodePoint(text string) (rune, string) {
	unit := func(digits string) rune {
		n, _ := strconv.ParseUint(digits[:4], 16, 16)
		return rune(n)
	}
	first, rest := unit(text), text[4:]
	if next, ok := strings.CutPrefix(rest, `\u`); ok {
		if pair := utf16.DecodeRune(first, unit(next)); pair != utf8.RuneError {
			return pair, next[4:]
		}
	}
	return first, rest
}

func appendWTF8(out []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(out, 0xED, 0x80|byte(r>>6&0x3F), 0x80|byte(r&0x3F))
	}
	return utf8.AppendRune(out, r)
}
