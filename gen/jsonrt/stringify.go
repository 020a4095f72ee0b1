package jsonrt

import (
	"cmp"
	"math"
	"slices"
	"unsafe"
)

// IsStringified tells whether v is written exactly as ECMAScript's
// JSON.stringify(JSON.parse(…)) would write it. It is false for every
// container in a document that has white space inside its root value.
func (d *Doc) IsStringified(v *Value) bool {
	if d.spaced && v.Is(KindObject|KindArray) {
		return false
	}
	tokens := unsafe.Slice(v, v.span)
	for i := range tokens {
		if token := &tokens[i]; token.flags&flagReview != 0 && !d.passesReview(token) {
			return false
		}
	}
	return true
}

func (d *Doc) passesReview(token *Value) bool {
	switch token.kind {
	case KindString:
		return false
	case KindObject:
		return d.inStringifyOrder(token)
	}
	return isShortest(d.text(token))
}

// AppendStringify appends v as JSON.stringify(JSON.parse(…)) would write it,
// except that a number beyond a double's range is a [*SyntaxError], not null.
func (d *Doc) AppendStringify(dst []byte, v *Value) ([]byte, error) {
	var infinite *Value
	dst = d.appendStringify(dst, v, &infinite)
	if infinite != nil {
		return dst, d.syntaxError(infinite.Offset(),
			placed(d.Pointer(infinite), d.describe(infinite)+" is beyond the range of a double"))
	}
	return dst, nil
}

func (d *Doc) appendStringify(dst []byte, v *Value, infinite **Value) []byte {
	switch {
	case v.kind == KindArray:
		dst = append(dst, '[')
		for item := v.Value(); item != v.Next(); item = item.Next() {
			dst = append(d.appendStringify(dst, item, infinite), ',')
		}
		return appendCloser(dst, ']')
	case v.kind == KindObject:
		dst = append(dst, '{')
		if v.flags&flagReview != 0 && !d.inStringifyOrder(v) {
			for _, m := range d.stringifyOrder(v) {
				dst = d.appendMember(dst, v.after(m.distance), infinite)
			}
			return appendCloser(dst, '}')
		}
		for m := v.Value(); m != v.Next(); m = m.Next() {
			dst = d.appendMember(dst, m, infinite)
		}
		return appendCloser(dst, '}')
	case v.flags&(flagReview|flagMoved) == 0, v.kind != KindString && isShortest(d.text(v)):
		return append(dst, d.Source(v)...)
	case v.kind == KindString:
		dst, _ = AppendQuoted(dst, d.Text(v)) // the parser has vetted the text
		return dst
	}
	f := parseFloat(d.text(v))
	if math.IsInf(f, 0) {
		*infinite = cmp.Or(*infinite, v)
		return dst
	}
	return appendFloat(dst, f)
}

func (d *Doc) appendMember(dst []byte, member *Value, infinite **Value) []byte {
	dst = append(d.appendStringify(dst, member, infinite), ':')
	return append(d.appendStringify(dst, member.Value(), infinite), ',')
}

// appendCloser ends a container whose children each end with a comma.
func appendCloser(dst []byte, closer byte) []byte {
	if last := len(dst) - 1; dst[last] == ',' {
		dst[last] = closer
		return dst
	}
	return append(dst, closer)
}

// stringifyRank orders members: array indexes ascend, and come before the rest.
func stringifyRank(name string) uint32 {
	if name == "" || name[0]-'0' > 9 || name[0] == '0' && len(name) > 1 {
		return math.MaxUint32
	}
	if index, ok := smallInteger(name); ok {
		return uint32(min(index, math.MaxUint32))
	}
	return math.MaxUint32
}

func (d *Doc) inStringifyOrder(object *Value) bool {
	var previous uint32
	for m := object.Value(); m != object.Next(); m = m.Next() {
		rank := stringifyRank(d.Name(m))
		if rank < previous {
			return false
		}
		previous = rank
	}
	return true
}

type rankedMember struct{ rank, distance uint32 }

func (d *Doc) stringifyOrder(object *Value) []rankedMember {
	members := make([]rankedMember, 0, object.Len())
	for m := object.Value(); m != object.Next(); m = m.Next() {
		members = append(members, rankedMember{stringifyRank(d.Name(m)), object.distanceTo(m)})
	}
	slices.SortFunc(members, func(a, b rankedMember) int {
		return cmp.Compare(uint64(a.rank)<<32|uint64(a.distance), uint64(b.rank)<<32|uint64(b.distance))
	})
	return members
}
