package jsonrt

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// frame is a container that the parser is inside of.
type frame struct {
	names  uint64 // a one-word Bloom filter of the member names so far
	index  uint32 // of the container's token
	count  uint32
	closer byte // '}' or ']'; at the top level, a byte that JSON cannot hold
	flags  flags
}

const topLevel = 0xff

func byteAt(base unsafe.Pointer, i int) byte { return *(*byte)(unsafe.Add(base, i)) }

func wordAt(base unsafe.Pointer, i int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(base, i))[:])
}

func skipSpace(base unsafe.Pointer, i int) int {
	const spaces = 1<<' ' | 1<<'\n' | 1<<'\r' | 1<<'\t'
	for c := byteAt(base, i); c <= ' ' && uint64(spaces)>>(c&63)&1 != 0; c = byteAt(base, i) {
		i++
	}
	return i
}

// parse fills d.tokens. It is one state machine because calls, and the
// register spills around them, would cost as much as the work.
func (d *Doc) parse(maxDepth int) error {
	const (
		wordTrue  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
		wordNull  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
		wordFalse = 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32
	)
	var (
		base   = d.base
		tokens = d.tokens[:cap(d.tokens)]
		n      int // tokens so far
		i      = skipSpace(base, 0)
		top    *frame
		c      byte
	)
	d.spaced = false
	d.frames = append(d.frames[:0], frame{closer: topLevel})
	top = &d.frames[0]

value:
	// There must be room for this value, the next name and the spare token.
	if n+3 > len(tokens) {
		tokens = d.growTokens(tokens, n, i)
	}
	top.count++
	c = byteAt(base, i)
dispatch:
	switch {
	case c == '"':
		start := i + 1
		var found flags
		if i = skipPlain(base, start); byteAt(base, i) != '"' {
			var cause string
			if i, found, cause = scanString(base, i); cause != "" {
				return d.stringError(start-1, i, cause)
			}
		}
		tokens[n].set(start, i, 1, KindString, found)
		i++
	case c == '{' || c == '[':
		if len(d.frames) > maxDepth {
			return d.depthError(i, maxDepth)
		}
		tokens[n].start = uint32(i)
		d.frames = append(d.frames, frame{index: uint32(n), closer: c + 2})
		top = &d.frames[len(d.frames)-1]
		n++
		if i++; byteAt(base, i) <= ' ' {
			i, d.spaced = skipSpace(base, i), true
		}
		if byteAt(base, i) == c+2 {
			goto closing
		}
		if c == '{' {
			goto name
		}
		goto value
	case c-'0' < 10 || c == '-':
		var cause string
		if i, cause = scanNumber(base, i, &tokens[n]); cause != "" {
			return d.syntaxError(i, cause)
		}
	case uint32(wordAt(base, i)) == wordTrue:
		tokens[n].set(i, i+4, 1, KindBoolean, flagTrue)
		i += 4
	case wordAt(base, i)&(1<<40-1) == wordFalse:
		tokens[n].set(i, i+5, 1, KindBoolean, 0)
		i += 5
	case uint32(wordAt(base, i)) == wordNull:
		tokens[n].set(i, i+4, 1, KindNull, 0)
		i += 4
	default:
		after := skipSpace(base, i)
		if after == i {
			return d.unexpected(i, "a value")
		}
		i, c, d.spaced = after, byteAt(base, after), true
		goto dispatch
	}
	n++

next:
	if top.closer == topLevel {
		if i = skipSpace(base, i); i != d.size {
			return d.unexpected(i, "the end of the document")
		}
		d.tokens = tokens[:n]
		return nil
	}
	c = byteAt(base, i)
	if c == ',' {
		i++
		if top.closer == ']' {
			goto value
		}
		goto name
	}
	if c != top.closer {
		after := skipSpace(base, i)
		if after == i {
			return d.unexpected(i, "',' or '"+string(rune(top.closer))+"'")
		}
		i, d.spaced = after, true
		goto next
	}

closing:
	{
		i++
		container := &tokens[top.index]
		container.end = uint32(i)
		container.span = uint32(n) - top.index
		container.count = uint16(min(top.count, math.MaxUint16))
		container.flags = top.flags
		container.kind = KindArray
		if top.closer == '}' {
			container.kind = KindObject
			if top.count > narrowObject {
				if repeated := d.repeatedInWide(container, int(top.count)); repeated != nil {
					return d.repeatError(repeated)
				}
			}
		}
		span, index := container.span, top.index
		d.frames = d.frames[:len(d.frames)-1]
		top = &d.frames[len(d.frames)-1]
		if top.closer == '}' {
			tokens[index-1].span = span + 1
		}
		goto next
	}

name:
	{
		if byteAt(base, i) != '"' {
			if i, d.spaced = skipSpace(base, i), true; byteAt(base, i) != '"' {
				return d.unexpected(i, "a member name in double quotes")
			}
		}
		start := i + 1
		i = skipPlain(base, start)
		member := &tokens[n]
		member.set(start, i, 2, KindString, flagName)
		length := i - start
		if byteAt(base, i) != '"' {
			var cause string
			if i, cause = d.finishName(member, i); cause != "" {
				return d.stringError(start-1, i, cause)
			}
			base, start, length = d.base, int(member.start), int(member.end-member.start)
		}
		first := byteAt(base, start)
		if first-'0' < 10 {
			top.flags = flagReview
		}
		bit := nameBit(first, byteAt(base, start+length/2), byteAt(base, start+length-1), length)
		if top.names&bit != 0 && top.count < narrowObject && d.repeatsEarlier(&tokens[top.index], member) {
			member.Value().start = uint32(i)
			return d.repeatError(member)
		}
		top.names |= bit
		n++
		if i++; byteAt(base, i) != ':' {
			if i, d.spaced = skipSpace(base, i), true; byteAt(base, i) != ':' {
				return d.unexpected(i, "':'")
			}
		}
		i++
		goto value
	}
}

func (v *Value) set(start, end int, span uint32, kind Kind, found flags) {
	v.start, v.end, v.span, v.kind, v.flags, v.count = uint32(start), uint32(end), span, kind, found, 0
}

// growTokens makes room for the tokens that the rest of the input will likely
// need, judging by the n that its first i bytes did.
func (d *Doc) growTokens(tokens []Value, n, i int) []Value {
	likely := int(uint64(n) * uint64(d.size) / uint64(i+1))
	tokens = slices.Grow(tokens[:n], min(max(likely+likely/8-n, n/2), 7*n)+64)
	d.tokens = tokens
	return tokens[:cap(tokens)]
}

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// special has the high bit set in the first byte of w that is a quote, a
// backslash, a control character or not ASCII. Later bytes mean nothing.
func special(w uint64) uint64 {
	// Flipping bit 1 moves the quote down beside the control characters.
	return (((w ^ 0x02*eachByte) - 0x21*eachByte) | ((w ^ '\\'*eachByte) - eachByte) | w) & highBits
}

// skipPlain returns the offset of the first special byte from i on.
func skipPlain(base unsafe.Pointer, i int) int {
	for ; ; i += 8 {
		if found := special(wordAt(base, i)); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
}
