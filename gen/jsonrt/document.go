package jsonrt

import (
	"sync"
	"unsafe"
)

const (
	// MaxDepth is how deep arrays and objects may nest.
	MaxDepth = 1000
	// MaxSize is the length in bytes of the longest document.
	MaxSize = 1<<30 - 1

	// padding is the run of zero bytes after the input. It stops every loop of
	// the parser, which therefore reads whole words without bounds checks.
	padding = 16
)

// Doc is a parsed document, with the state of one validation and decoding.
// It is not safe for concurrent use.
type Doc struct {
	base   unsafe.Pointer // of buf
	buf    []byte         // the input, padding, then names that had escapes
	size   int            // of the input
	tokens []Value        // followed in memory by a spare one, for Next to point at
	spaced bool           // there is white space inside the root value

	frames  []frame
	table   []uint64
	scratch []byte

	err error // what made a verdict or a decoded value impossible

	report
	memo
	marks
	storage
}

var docs = sync.Pool{New: func() any { return new(Doc) }}

// Parse reads one JSON text. It copies data, and refuses invalid UTF-8 and
// repeated member names. The error is a [*SyntaxError].
func Parse(data []byte) (*Doc, error) { return ParseDepth(data, MaxDepth) }

// ParseDepth is [Parse] with another limit on nesting.
func ParseDepth(data []byte, maxDepth int) (*Doc, error) {
	if len(data) > MaxSize {
		return nil, &SyntaxError{Line: 1, Column: 1, Message: "the document is above the limit of 1 GiB"}
	}
	d := docs.Get().(*Doc)
	if err := d.load(data, maxDepth); err != nil {
		d.Release()
		return nil, err
	}
	return d, nil
}

func (d *Doc) load(data []byte, maxDepth int) error {
	d.size = len(data)
	d.isolate(d.size)
	if cap(d.buf) < len(data)+padding {
		d.buf = make([]byte, 0, len(data)+len(data)/8+4*padding)
	}
	d.buf = d.buf[:len(data)+padding]
	*(*[padding]byte)(d.buf[copy(d.buf, data):]) = [padding]byte{}
	d.base = unsafe.Pointer(unsafe.SliceData(d.buf))
	return d.parse(maxDepth)
}

func parseString(text string, maxDepth int) (*Doc, error) {
	return ParseDepth(unsafe.Slice(unsafe.StringData(text), len(text)), maxDepth)
}

// Release gives the Doc's memory back for reuse. Decoded values stay valid.
func (d *Doc) Release() {
	if worthPooling(cap(d.buf), d.size) {
		d.reset()
		docs.Put(d)
	}
}

// reset forgets the document, and any check that a panic left unfinished.
func (d *Doc) reset() {
	d.err, d.input = nil, ""
	d.report, d.memo, d.marks = report{}, memo{}, marks{marked: d.marked[:0]}
	d.isolate(d.size)
	// Tokens can take eight times the input's room, and these slices grow with them.
	const manyTokens = 256 << 10
	if cap(d.tokens) > manyTokens && len(d.tokens) < cap(d.tokens)/16 {
		d.tokens, d.frames, d.table, d.marked = nil, nil, nil, nil
	}
}

// worthPooling keeps a large buffer only while large inputs keep coming, so
// that a stream of small ones cannot hold it in the pool for ever.
func worthPooling(capacity, used int) bool {
	const small, huge = 256 << 10, 32 << 20
	return capacity <= small || capacity <= huge && used >= capacity/16
}

// Root returns the document's top value.
func (d *Doc) Root() *Value { return &d.tokens[0] }

// Err returns the first error that decoding met.
func (d *Doc) Err() error { return d.err }

func (d *Doc) text(v *Value) string {
	return unsafe.String((*byte)(unsafe.Add(d.base, v.start)), v.end-v.start)
}

// Name returns the name of a member. The string is valid until Release.
func (d *Doc) Name(member *Value) string { return d.text(member) }

// Text returns the content of the string v. It is valid until the next call.
func (d *Doc) Text(v *Value) string {
	if v.flags&flagEscaped != 0 {
		return d.unescaped(v)
	}
	return d.text(v)
}

func (d *Doc) unescaped(v *Value) string {
	d.scratch = appendUnescaped(d.scratch[:0], d.text(v))
	return borrow(d.scratch)
}

// Source returns v as it is written in the input. It is valid until Release.
func (d *Doc) Source(v *Value) string {
	start, end := v.bounds()
	return borrow(d.buf[start:end])
}

func (v *Value) bounds() (start, end uint32) {
	if v.kind == KindString {
		return v.start - 1, v.end + 1
	}
	return v.start, v.end
}

// Member returns the value of the named member, or nil if v has none or is no object.
func (d *Doc) Member(v *Value, name string) *Value {
	for m, end := v.FirstMember(), v.Next(); m != end; m = m.Next() {
		if d.Name(m) == name {
			return m.Value()
		}
	}
	return nil
}

// borrow views b as a string, for as long as b is not written to.
func borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
