package jsonrt

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"sync"
)

// Encoder writes JSON text as JSON.stringify spells it. Every value is followed
// by a comma, which the end of its container overwrites. The first error is
// kept, and what is written after it is thrown away.
type Encoder struct {
	buf   []byte
	depth int
	// extraDepth is how far the caller raised the limit above MaxDepth.
	extraDepth int
	members    []member // a stack of the sorted members of the maps being written
	// mayRepeat is set when a map may have repeated a name of its struct.
	mayRepeat bool
	// trusting is set while raw values are only noted in unchecked, because all
	// the output is about to be parsed.
	trusting  bool
	unchecked [][2]uint32
	err       error
}

var encoders = sync.Pool{New: func() any { return new(Encoder) }}

func newEncoder() *Encoder { return encoders.Get().(*Encoder) }

func (e *Encoder) release() {
	if worthPooling(cap(e.buf), len(e.buf)) {
		e.reset()
		encoders.Put(e)
	}
}

func (e *Encoder) reset() {
	clear(e.members) // it is empty unless a panic ended the writing of a map
	e.buf, e.members, e.unchecked = e.buf[:0], e.members[:0], e.unchecked[:0]
	e.depth, e.extraDepth, e.mayRepeat, e.trusting, e.err = 0, 0, false, false, nil
}

// run returns what encode writes, valid until release.
func (e *Encoder) run(encode func(*Encoder)) ([]byte, error) {
	if encode(e); e.err != nil {
		return nil, e.err
	}
	text := e.buf[:len(e.buf)-1]
	if e.mayRepeat {
		d, err := ParseDepth(text, e.maxDepth())
		if syntax := (*SyntaxError)(nil); errors.As(err, &syntax) {
			return nil, &EncodeError{Pointer: pointerAtEnd(text[:syntax.Offset]), Err: errors.New(syntax.Message)}
		}
		d.Release()
	}
	return text, nil
}

// Fail records that the value which is due cannot be encoded.
func (e *Encoder) Fail(cause error) {
	if e.err == nil {
		e.err = &EncodeError{Pointer: e.pointer(), Err: cause}
	}
}

func (e *Encoder) pointer() string {
	if e.trusting {
		return "" // the output may not be JSON, and a second run will find the place
	}
	return pointerAtEnd(e.buf)
}

// WrongVariant records that a union holds a value of none of its types.
func (e *Encoder) WrongVariant(value any, union string) {
	e.Fail(fmt.Errorf("the Value of %s is %T, which is none of its variants", union, value))
}

var (
	errNotUTF8 = errors.New("the string is not valid UTF-8")
	errNil     = errors.New("a value is required, but there is none")
	errNoText  = errors.New("its MarshalJSON gave no text")
)

// Present records an error unless a pointer that must hold a value does.
func (e *Encoder) Present(present bool) bool {
	if !present {
		e.Fail(errNil)
	}
	return present
}

func (e *Encoder) maxDepth() int { return MaxDepth + e.extraDepth }

func (e *Encoder) failTooDeep() {
	e.Fail(fmt.Errorf("nesting is deeper than the limit of %d; does the value contain itself?", e.maxDepth()))
}

func (e *Encoder) begin(opener byte) bool {
	if e.depth >= e.maxDepth() {
		e.failTooDeep()
	}
	if e.err != nil {
		return false
	}
	e.depth++
	e.buf = append(e.buf, opener)
	return true
}

func (e *Encoder) end(closer byte) {
	e.depth--
	if last := len(e.buf) - 1; e.buf[last] == ',' {
		e.buf = e.buf[:last]
	}
	e.buf = append(e.buf, closer, ',')
}

// BeginObject opens an object. If it returns false, write nothing of it.
func (e *Encoder) BeginObject() bool { return e.begin('{') }

// EndObject closes an object.
func (e *Encoder) EndObject() { e.end('}') }

// BeginArray opens an array. If it returns false, write nothing of it.
func (e *Encoder) BeginArray() bool { return e.begin('[') }

// EndArray closes an array.
func (e *Encoder) EndArray() { e.end(']') }

// Write adds text that the generator has prepared: a quoted name and its
// colon, or a constant and its comma.
func (e *Encoder) Write(text string) { e.buf = append(e.buf, text...) }

// Name starts a member.
func (e *Encoder) Name(name string) { e.quoted(name, ':') }

// String writes a string.
func (e *Encoder) String(s string) { e.quoted(s, ',') }

func (e *Encoder) quoted(s string, separator byte) {
	// Reslicing, unlike storing a slice, needs no write barrier.
	if start, end := len(e.buf), len(e.buf)+len(s)+3; end <= cap(e.buf) {
		if room := e.buf[start:end]; copyIfPlain(room[1:], s) {
			room[0], room[len(s)+1], room[len(s)+2] = '"', '"', separator
			e.buf = e.buf[:end]
			return
		}
	}
	quoted, ok := AppendQuoted(e.buf, s)
	if !ok {
		e.Fail(errNotUTF8)
		return
	}
	quoted = append(quoted, separator)
	e.buf = quoted
}

// Null writes null.
func (e *Encoder) Null() { e.Write("null,") }

// Bool writes a boolean.
func (e *Encoder) Bool(b bool) {
	if b {
		e.Write("true,")
	} else {
		e.Write("false,")
	}
}

// Int64 writes an integer.
func (e *Encoder) Int64(n int64) { e.buf = append(strconv.AppendInt(e.buf, n, 10), ',') }

// Uint64 writes an integer.
func (e *Encoder) Uint64(n uint64) { e.buf = append(strconv.AppendUint(e.buf, n, 10), ',') }

// Float64 writes a number.
func (e *Encoder) Float64(f float64) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		e.Fail(fmt.Errorf("JSON cannot hold %v", f))
		return
	}
	e.buf = append(appendFloat(e.buf, f), ',')
}

// Number writes the text of a number. Empty text is 0.
func (e *Encoder) Number(text string) {
	if text != "" && text[0] != '-' && text[0]-'0' > 9 {
		e.Fail(errors.New(quote(text) + " is not a number"))
	}
	e.Raw(Raw(cmp.Or(text, "0")))
}

// Raw writes JSON text, once it has proved to be one value. Empty text is null.
func (e *Encoder) Raw(raw Raw) {
	if raw == "" {
		e.Null()
		return
	}
	if plain := isPlainScalar(string(raw)); plain || e.trusting {
		if !plain {
			e.unchecked = append(e.unchecked, [2]uint32{uint32(len(e.buf)), uint32(len(e.buf) + len(raw))})
		}
		e.Write(string(raw))
		e.Write(",")
		return
	}
	d, err := parseString(string(raw), e.maxDepth()-e.depth)
	if err != nil {
		e.Fail(rawFault(raw, e.maxDepth()))
		return
	}
	if source := d.Source(d.Root()); d.spaced {
		e.buf = appendCompact(e.buf, source)
	} else {
		e.Write(source)
	}
	e.Write(",")
	d.Release()
}

// rawFault says why raw did not parse in the levels that were left for it.
func rawFault(raw Raw, maxDepth int) error {
	d, err := parseString(string(raw), maxDepth)
	if err != nil {
		return fmt.Errorf("the raw value is not JSON: %w", err)
	}
	d.Release()
	return fmt.Errorf("with the levels around it, nesting is deeper than the limit of %d", maxDepth)
}

// isPlainScalar recognises the commonest raw values without the parser.
func isPlainScalar(text string) bool {
	switch first, last := text[0], len(text)-1; {
	case first == '"':
		return last > 0 && text[last] == '"' && plainPrefix(text[1:]) == last-1
	case '1' <= first && first <= '9':
		_, ok := smallInteger(text)
		return ok
	}
	return text == "true" || text == "false" || text == "null" || text == "0"
}

// The Encode functions are the methods of Encoder in the shape of generated ones.

// EncodeString writes a string.
func EncodeString[T ~string](v *T, e *Encoder) { e.String(string(*v)) }

// EncodeRaw writes JSON text.
func EncodeRaw[T ~string](v *T, e *Encoder) { e.Raw(Raw(*v)) }

// EncodeBool writes a boolean.
func EncodeBool[T ~bool](v *T, e *Encoder) { e.Bool(bool(*v)) }

// EncodeInt64 writes an integer.
func EncodeInt64[T ~int64](v *T, e *Encoder) { e.Int64(int64(*v)) }

// EncodeUint64 writes an integer.
func EncodeUint64[T ~uint64](v *T, e *Encoder) { e.Uint64(uint64(*v)) }

// EncodeFloat64 writes a number.
func EncodeFloat64[T ~float64](v *T, e *Encoder) { e.Float64(float64(*v)) }
