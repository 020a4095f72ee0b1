package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
)

const progressInterval = 100 * time.Millisecond

// progress keeps one line of a terminal up to date with the bytes that are
// written to it. A quick job shows nothing.
type progress struct {
	terminal    io.Writer
	verb        string
	done, total int64
	shownAt     time.Time
	width       int
}

// newProgress is silent unless out is a terminal.
func newProgress(out io.Writer) *progress {
	p := &progress{terminal: io.Discard, shownAt: time.Now()}
	if file, ok := out.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&fs.ModeCharDevice != 0 {
			p.terminal = out
		}
	}
	return p
}

// begin starts a step of total bytes, which is zero if that is not known.
func (p *progress) begin(verb string, total int64) { p.verb, p.done, p.total = verb, 0, total }

func (p *progress) Write(chunk []byte) (int, error) {
	p.done += int64(len(chunk))
	if time.Since(p.shownAt) >= progressInterval {
		line := fmt.Sprintf("%s %.1f MB", p.verb, float64(p.done)/1e6)
		if p.total >= p.done && p.total > 0 {
			line += fmt.Sprintf(" of %.1f MB, %d%%", float64(p.total)/1e6, 100*p.done/p.total)
		}
		p.shownAt, p.width = time.Now(), max(p.width, len(line))
		fmt.Fprintf(p.terminal, "\r%-*s", p.width, line)
	}
	return len(chunk), nil
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprint(p.terminal, "\r"+strings.Repeat(" ", p.width)+"\r")
	}
}

// reading begins the step in which file is read through.
func (p *progress) reading(file *os.File) io.Reader {
	p.begin("reading", 0)
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		p.total = info.Size()
	}
	return meteredFile{file, io.TeeReader(file, p)}
}

// meteredFile keeps the methods by which [amf.Attach] reads a file twice, in
// place of copying it.
type meteredFile struct {
	rereadable
	io.Reader
}

type rereadable interface {
	io.ReaderAt
	io.Seeker
	Stat() (fs.FileInfo, error)
}

type meteredAt struct {
	source io.ReaderAt
	meter  *progress
}

func (m meteredAt) ReadAt(p []byte, offset int64) (int, error) {
	n, err := m.source.ReadAt(p, offset)
	m.meter.done = offset // a retry starts over
	_, _ = m.meter.Write(p[:n])
	return n, err
}
