package records

import (
	"bytes"
	"strings"
)

// wholeLine returns the length of the first line of text if that is surely one
// record, which spares JSON Lines the byte-by-byte work of a [boundary]. A line
// is unfinished if its end has not been read, and no record ends in it so far.
func wholeLine(text []byte) (length int, ok, unfinished bool) {
	if text[0] != '{' {
		return 0, false, false
	}
	line, after, ended := bytes.Cut(text, []byte{'\n'})
	// No JSON text has an opening brace right after a closing one, outside strings.
	for rest := line; ; {
		closer := bytes.IndexByte(rest, '}')
		if closer < 0 {
			return 0, false, !ended
		}
		if rest = skipBlanks(rest[closer+1:]); len(rest) == 0 {
			next := skipBlanks(after)
			return len(line), len(next) > 0 && next[0] == '{', !ended
		}
		if opensRecord(rest[0]) {
			return 0, false, false
		}
	}
}

func isBlank(b byte) bool { return b == ' ' || b == '\n' || b == '\r' || b == '\t' }

func skipBlanks(text []byte) []byte {
	for len(text) > 0 && isBlank(text[0]) {
		text = text[1:]
	}
	return text
}

func opensRecord(b byte) bool { return b == '{' || b == '[' || b == byteOrderMark[0] }

// boundary finds the end of one record by counting brackets, as text arrives.
//
// A line that was cut short looks at first like the start of a record of many
// lines. So it notes the first later line that could start a record, and falls
// back to that once the text proves not to be JSON.
type boundary struct {
	indent int  // of the record's first line
	hasty  bool // fall back at once: an earlier record has looked this far in vain

	scanned   int
	lineStart int // 0 on the first line
	lineBegun bool
	last      byte // the latest that is not blank
	depth     int
	inString  bool
	escaped   bool
	closed    bool // the value has ended, so only the rest of its line can follow
	trailing  bool // and there is such a rest
	indented  bool // the first line is a lone bracket
	broken    bool
	fallback  int
}

// find returns the length of the record that text begins with. If the text so
// far does not tell, call it again with more.
func (s *boundary) find(text []byte) (length int, ok bool) {
	for ; s.scanned < len(text); s.scanned++ {
		b := text[s.scanned]
		switch {
		case b == '\n' && s.closed:
			return s.scanned, true
		case b == '\n':
			s.newLine(text)
		case s.inString:
			s.inString = s.escaped || b != '"'
			s.escaped = !s.escaped && b == '\\'
		case isBlank(b), s.trailing:
		case s.closed && opensRecord(b):
			return s.scanned, true
		case s.closed && s.indented && b == ',':
			s.closed, s.broken, s.depth = false, true, 1 // a bracket too many, further up
		case s.closed:
			s.trailing = true
		case s.lineStart > 0 && !s.lineBegun && s.fallsBackAt(b):
			return s.fallback, true
		default:
			s.token(b)
		}
	}
	return 0, false
}

func (s *boundary) newLine(text []byte) {
	if s.lineStart == 0 {
		s.indented = len(skipBlanks(text[1:s.scanned])) == 0
	}
	s.broken = s.broken || s.inString
	s.inString, s.escaped = false, false
	s.lineStart, s.lineBegun = s.scanned+1, false
}

// fallsBackAt takes the first byte of a later line.
func (s *boundary) fallsBackAt(b byte) bool {
	s.lineBegun = true
	s.broken = s.broken || !canFollow(s.last, b)
	if s.scanned-s.lineStart > s.indent || s.indented && b != '{' {
		return false
	}
	if s.fallback == 0 {
		s.fallback = s.scanned
	}
	return s.broken || s.hasty
}

func canFollow(last, next byte) bool {
	if (last == '{' || last == '[') && (next == '}' || next == ']') {
		return true
	}
	endsValue := strings.IndexByte("{[,:", last) < 0
	return endsValue == (strings.IndexByte(",:}]", next) >= 0)
}

func (s *boundary) token(b byte) {
	s.last = b
	switch {
	case b == '{' || b == '[':
		s.depth++
	case s.depth == 0:
		s.closed, s.trailing = true, true // not a container: the record is this line
	case b == '}' || b == ']':
		s.depth--
		s.closed = s.depth == 0
	case b == '"':
		s.inString = true
	}
}

// giveUp returns the length of the record when no more text will be looked at.
func (s *boundary) giveUp() int {
	if s.fallback > 0 && !s.closed {
		return s.fallback
	}
	return s.scanned
}
