package jsonrt

import (
	"math"
	"strings"
	"unsafe"
)

// Kind is a set of JSON types. A value has exactly one.
type Kind uint8

// The kinds. A number is an integer by its value, so 1.0 is one.
const (
	KindObject Kind = 1 << iota
	KindArray
	KindString
	KindInteger
	KindFraction
	KindBoolean
	KindNull

	KindNumber = KindInteger | KindFraction
	KindAny    = KindObject | KindArray | KindString | KindNumber | KindBoolean | KindNull
)

// String lists the kinds in words, such as "a string or null".
func (k Kind) String() string {
	var words []string
	for _, entry := range []struct {
		kind Kind
		word string
	}{
		{KindObject, "an object"}, {KindArray, "an array"}, {KindString, "a string"},
		{KindNumber, "a number"}, {KindInteger, "an integer"}, {KindFraction, "a number"},
		{KindBoolean, "a boolean"}, {KindNull, "null"},
	} {
		if k&entry.kind == entry.kind {
			words = append(words, entry.word)
			k &^= entry.kind
		}
	}
	return joinOr(words)
}

func joinOr(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

type flags uint8

const (
	flagEscaped  flags = 1 << iota // a string whose text has a backslash
	flagNonASCII                   // a string with a code point of several bytes
	flagNotPlain                   // a number with a fraction or an exponent
	flagReview                     // JSON.stringify might write this token otherwise
	flagName                       // a member's name
	flagMoved                      // a name that was unescaped to the buffer's tail
	flagTrue
)

// Value is one token of a [Doc]: a JSON value, or a member of an object.
// Tokens lie in document order, so the first child of a container, and the
// value of a member, is the token after it. A Value must not be copied, and
// is valid until its Doc is released.
type Value struct {
	start, end uint32 // offsets of the text; of a string, without its quotes
	span       uint32 // how many tokens further the next sibling is
	kind       Kind
	flags      flags
	count      uint16 // of a container's children, saturating
}

const tokenSize = unsafe.Sizeof(Value{})

// Kind returns the kind of v.
func (v *Value) Kind() Kind { return v.kind }

// Is tells whether v is of one of the kinds.
func (v *Value) Is(kinds Kind) bool { return v.kind&kinds != 0 }

// Next returns the token after v and all that it holds. It is the next
// sibling, and where a loop over the children of v ends.
func (v *Value) Next() *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(v), uintptr(v.span)*tokenSize))
}

// Value returns the value of the member v.
func (v *Value) Value() *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(v), tokenSize))
}

// FirstMember starts a loop over members, which is empty unless v is an object:
//
//	for m := v.FirstMember(); m != v.Next(); m = m.Next()
func (v *Value) FirstMember() *Value {
	if v.kind == KindObject {
		return v.Value()
	}
	return v.Next()
}

// FirstItem starts a loop over items, which is empty unless v is an array.
func (v *Value) FirstItem() *Value {
	if v.kind == KindArray {
		return v.Value()
	}
	return v.Next()
}

// Len returns how many members or items v has.
func (v *Value) Len() int {
	if v.count < math.MaxUint16 {
		return int(v.count)
	}
	return v.countChildren()
}

func (v *Value) countChildren() (n int) {
	for child := v.Value(); child != v.Next(); child = child.Next() {
		n++
	}
	return n
}

func (v *Value) after(tokens uint32) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(v), uintptr(tokens)*tokenSize))
}

func (v *Value) distanceTo(later *Value) uint32 {
	return uint32((uintptr(unsafe.Pointer(later)) - uintptr(unsafe.Pointer(v))) / tokenSize)
}

func (v *Value) previous() *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(v), -int(tokenSize)))
}
