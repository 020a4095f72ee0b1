package jsonrt

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Decoder fills a zero T from a value that has passed its check. If the value
// does not fit, the Doc holds the error.
type Decoder[T any] = func(target *T, d *Doc, v *Value)

// String decodes a string, or the name of a member.
func (d *Doc) String(v *Value) string {
	switch {
	case v.flags&flagEscaped != 0:
		return d.keepRewritten(d.text(v), appendUnescaped)
	case v.flags&flagMoved != 0:
		return strings.Clone(d.text(v))
	}
	return d.keep(v.start, v.end)
}

// Raw returns v as JSON text without white space.
func (d *Doc) Raw(v *Value) Raw {
	if d.spaced && v.Is(KindObject|KindArray) {
		return Raw(d.keepRewritten(d.text(v), appendCompact))
	}
	return Raw(d.keep(v.bounds()))
}

// Bool decodes a boolean.
func (d *Doc) Bool(v *Value) bool { return v.flags&flagTrue != 0 }

// Int64 decodes an integer.
func (d *Doc) Int64(v *Value) int64 {
	if n, ok := smallInteger(d.text(v)); ok {
		return n
	}
	x := parseDecimal(d.text(v))
	size, ok := x.leading(x.exponent)
	if !ok || size > 1<<63 || size == 1<<63 && x.sign > 0 {
		d.OutOfRange(v, "int64")
	}
	return int64(size) * int64(x.sign)
}

// Uint64 decodes an integer that is not negative.
func (d *Doc) Uint64(v *Value) uint64 {
	x := parseDecimal(d.text(v))
	size, ok := x.leading(x.exponent)
	if !ok || x.sign < 0 {
		d.OutOfRange(v, "uint64")
	}
	return size
}

// Float64 decodes a number to the nearest float64, but refuses one that is
// written as an integer and would be encoded as another.
func (d *Doc) Float64(v *Value) float64 {
	f := parseFloat(d.text(v))
	if math.Abs(f) >= 1<<53 && (math.IsInf(f, 0) || v.flags&flagNotPlain == 0 && d.text(v) != strconv.FormatFloat(f, 'f', -1, 64)) {
		d.OutOfRange(v, "float64")
	}
	return f
}

// Signed decodes an integer into a narrower type than int64.
func Signed[T int | int8 | int16 | int32](d *Doc, v *Value) T {
	n := d.Int64(v)
	if int64(T(n)) != n {
		d.OutOfRange(v, fmt.Sprintf("%T", T(0)))
	}
	return T(n)
}

// Unsigned decodes an integer into a narrower type than uint64.
func Unsigned[T uint | uint8 | uint16 | uint32](d *Doc, v *Value) T {
	n := d.Uint64(v)
	if uint64(T(n)) != n {
		d.OutOfRange(v, fmt.Sprintf("%T", T(0)))
	}
	return T(n)
}

// Constant returns the one of some JSON texts that equals v, so that a Go
// constant can be compared with it however v is spelt.
func (d *Doc) Constant(v *Value, texts ...string) Raw {
	i := slices.Index(texts, d.Source(v))
	if i < 0 {
		i = slices.IndexFunc(texts, func(text string) bool { return d.equalsText(v, text) })
	}
	return Raw(texts[i])
}

// OutOfRange records a [*RangeError], unless an earlier error stands.
func (d *Doc) OutOfRange(v *Value, goType string) {
	if d.err == nil {
		d.err = &RangeError{Pointer: d.Pointer(v), Number: d.describe(v), Type: goType}
	}
}

// NewString decodes a string into a new variable.
func (d *Doc) NewString(v *Value) *string { return place(&d.strings, d.String(v)) }

// NewBool decodes a boolean into a new variable.
func (d *Doc) NewBool(v *Value) *bool { return place(&d.booleans, d.Bool(v)) }

// NewInt64 decodes an integer into a new variable.
func (d *Doc) NewInt64(v *Value) *int64 { return place(&d.integers, d.Int64(v)) }

// NewUint64 decodes an integer into a new variable.
func (d *Doc) NewUint64(v *Value) *uint64 { return new(d.Uint64(v)) }

// NewFloat64 decodes a number into a new variable.
func (d *Doc) NewFloat64(v *Value) *float64 { return place(&d.floats, d.Float64(v)) }

// Strings decodes an array of strings.
func (d *Doc) Strings(v *Value) []string {
	items, item := take(&d.strings, v.Len()), v.Value()
	for i := range items {
		items[i], item = d.String(item), item.Next()
	}
	return items
}

// DecodeSlice decodes an array. The result is never nil.
func DecodeSlice[T any](d *Doc, v *Value, decode Decoder[T]) []T {
	items, item := make([]T, v.Len()), v.Value()
	for i := range items {
		decode(&items[i], d, item)
		item = item.Next()
	}
	return items
}

// DecodeMap decodes an object. The result is never nil.
func DecodeMap[T any](d *Doc, v *Value, decode Decoder[T]) map[string]T {
	members := make(map[string]T, v.Len())
	if v.count == 0 {
		return members
	}
	if texts, ok := any(members).(map[string]string); ok {
		for m := v.Value(); m != v.Next(); m = m.Next() {
			texts[d.String(m)] = d.String(m.Value())
		}
		return members
	}
	var value, zero T
	for m := v.Value(); m != v.Next(); m = m.Next() {
		value = zero
		decode(&value, d, m.Value())
		members[d.String(m)] = value
	}
	return members
}

// Put adds a decoded member to a map, which it makes if need be.
func Put[T any](members *map[string]T, d *Doc, member *Value, value T) {
	if *members == nil {
		*members = map[string]T{}
	}
	(*members)[d.String(member)] = value
}

// Order returns the member names of v, or nil if all are declared and stand in
// the declared order, which the encoder follows by itself.
func (d *Doc) Order(v *Value, declared []string) []string {
	m := v.Value()
	for _, name := range declared {
		if m != v.Next() && d.Name(m) == name {
			m = m.Next()
		}
	}
	if m == v.Next() {
		return nil
	}
	names, m := take(&d.strings, v.Len()), v.Value()
	for i := range names {
		names[i], m = d.String(m), m.Next()
	}
	return names
}

// The Decode functions are the methods of Doc in the shape of a [Decoder].

// DecodeString decodes a string.
func DecodeString[T ~string](target *T, d *Doc, v *Value) { *target = T(d.String(v)) }

// DecodeRaw decodes any value.
func DecodeRaw[T ~string](target *T, d *Doc, v *Value) { *target = T(d.Raw(v)) }

// DecodeBool decodes a boolean.
func DecodeBool[T ~bool](target *T, d *Doc, v *Value) { *target = T(d.Bool(v)) }

// DecodeInt64 decodes an integer.
func DecodeInt64[T ~int64](target *T, d *Doc, v *Value) { *target = T(d.Int64(v)) }

// DecodeUint64 decodes an integer that is not negative.
func DecodeUint64[T ~uint64](target *T, d *Doc, v *Value) { *target = T(d.Uint64(v)) }

// DecodeFloat64 decodes a number.
func DecodeFloat64[T ~float64](target *T, d *Doc, v *Value) { *target = T(d.Float64(v)) }
