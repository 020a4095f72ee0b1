package records

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"
)

const (
	chunkSize = 256 << 10
	// maxBatch bounds the output that a chunk of very short records can cause.
	maxBatch = 2048

	byteOrderMark = "\ufeff"
)

// splitter cuts a stream into records. It never overwrites what it has read, so
// records stay valid.
type splitter struct {
	reader  io.Reader
	maxSize int

	rest         []byte // read but not yet cut
	line, column int    // where rest begins
	err          error  // what ended the reading

	current    *boundary // of the record that rest begins with, once begun
	lookedOver int       // how much of rest a broken record has scanned
	skipping   bool      // over the remainder of a record that was too long
}

// nextBatch appends the next records to batch, and none only at the end. It
// does not wait for input while it has a record to give.
func (s *splitter) nextBatch(batch []Record) []Record {
	for len(batch) < maxBatch {
		if length, ok := s.nextLength(); ok {
			text := bytes.TrimRight(s.rest[:length:length], " \t\r\n")
			batch = append(batch, Record{Text: text, Line: s.line, Column: s.column})
			s.consume(length)
			continue
		}
		if len(batch) > 0 || s.err != nil {
			break
		}
		s.read()
	}
	return batch
}

func (s *splitter) read() {
	if cap(s.rest)-len(s.rest) < chunkSize/8 {
		s.rest = append(make([]byte, 0, len(s.rest)+max(chunkSize, len(s.rest)/2)), s.rest...)
	}
	var n int
	n, s.err = s.reader.Read(s.rest[len(s.rest):cap(s.rest)])
	s.rest = s.rest[:len(s.rest)+n]
}

func (s *splitter) nextLength() (length int, ok bool) {
	if s.current == nil {
		if !s.skipToRecord() {
			return 0, false
		}
		if s.column == 1 {
			// Each read means another look at the line, so a very long one is not waited for.
			length, ok, unfinished := wholeLine(s.rest)
			if ok || unfinished && s.err == nil && len(s.rest) < min(chunkSize, s.maxSize) {
				return length, ok
			}
		}
		s.current = &boundary{indent: s.column - 1, hasty: s.lookedOver > 0}
	}
	// The slack lets a line end and the next begin after a record of the full size.
	const slack = 1024
	length, ok = s.current.find(s.rest)
	if tooLong := s.current.scanned-slack > s.maxSize; !ok && (tooLong || errors.Is(s.err, io.EOF)) {
		length, ok = s.current.giveUp(), true
		s.skipping = tooLong && length == s.current.scanned
	}
	if ok {
		s.lookedOver = max(s.lookedOver, s.current.scanned)
		s.current = nil
	}
	return length, ok
}

// skipToRecord tells whether rest now begins with a record.
func (s *splitter) skipToRecord() bool {
	if s.skipping {
		if end := bytes.Index(s.rest, []byte("\n{")); end >= 0 {
			s.consume(end)
			s.skipping = false
		} else {
			s.consume(max(len(s.rest)-1, 0))
			return false
		}
	}
	for {
		s.consume(len(s.rest) - len(skipBlanks(s.rest)))
		// Joining files leaves their byte-order marks between records.
		if !bytes.HasPrefix(s.rest, []byte(byteOrderMark)) {
			return len(s.rest) > 0 && (utf8.FullRune(s.rest) || s.err != nil)
		}
		s.rest = s.rest[len(byteOrderMark):]
	}
}

func (s *splitter) consume(length int) {
	text := s.rest[:length]
	s.rest, s.lookedOver = s.rest[length:], max(s.lookedOver-length, 0)
	if lines := bytes.Count(text, []byte{'\n'}); lines > 0 {
		s.line, s.column = s.line+lines, 1
		text = text[bytes.LastIndexByte(text, '\n')+1:]
	}
	if len(s.rest) == 0 || s.rest[0] != '\n' { // otherwise nothing will need the column
		s.column += utf8.RuneCount(text)
	}
}
