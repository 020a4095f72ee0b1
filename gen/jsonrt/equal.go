package jsonrt

import "hash/maphash"

// equal is JSON Schema's equality: numbers by value, objects in any order.
func equal(da *Doc, a *Value, db *Doc, b *Value) bool {
	if a.kind != b.kind || a.count != b.count {
		return false
	}
	switch a.kind {
	case KindString:
		if a.flags&b.flags&flagEscaped != 0 {
			// Both texts may need the one scratch buffer.
			length := len(da.unescaped(a))
			da.scratch = appendUnescaped(da.scratch, db.text(b))
			return borrow(da.scratch[:length]) == borrow(da.scratch[length:])
		}
		return da.Text(a) == db.Text(b)
	case KindInteger, KindFraction:
		return da.compare(a, db.text(b)) == 0
	case KindArray:
		if a.span != b.span {
			return false
		}
		x, y := a.Value(), b.Value()
		for x != a.Next() && y != b.Next() && equal(da, x, db, y) {
			x, y = x.Next(), y.Next()
		}
		return x == a.Next() && y == b.Next()
	case KindObject:
		return a.span == b.span && a.Len() == b.Len() && equalMembers(da, a, db, b)
	}
	return a.flags == b.flags
}

func equalMembers(da *Doc, a *Value, db *Doc, b *Value) bool {
	var wide map[string]*Value
	for m, twin := a.Value(), b.Value(); m != a.Next(); m, twin = m.Next(), twin.Next() {
		name, other := da.Name(m), twin.Value()
		switch {
		case name == db.Name(twin):
		case b.count <= 4*narrowObject:
			other = db.Member(b, name)
		default:
			if wide == nil {
				wide = db.membersByName(b)
			}
			other = wide[name]
		}
		if other == nil || !equal(da, m.Value(), db, other) {
			return false
		}
	}
	return true
}

func (d *Doc) membersByName(object *Value) map[string]*Value {
	members := make(map[string]*Value, object.Len())
	for m := object.Value(); m != object.Next(); m = m.Next() {
		members[d.Name(m)] = m.Value()
	}
	return members
}

// equalsText compares v with compact JSON from a schema.
func (d *Doc) equalsText(v *Value, text string) bool {
	switch first := text[0]; {
	case first == '-' || first-'0' < 10:
		return v.Is(KindNumber) && d.compare(v, text) == 0
	case first == 't' || first == 'f' || first == 'n':
		return v.Is(KindBoolean|KindNull) && d.text(v) == text
	case first == '{' && v.kind != KindObject, first == '[' && v.kind != KindArray:
		return false
	}
	other, err := parseString(text, MaxDepth)
	if err != nil {
		return false // v came through the same parser, so it is no such value
	}
	same := equal(d, v, other, other.Root())
	other.Release()
	return same
}

// hash is the same for equal values.
func (d *Doc) hash(v *Value) uint64 {
	sum := uint64(v.kind)
	switch v.kind {
	case KindString:
		return maphash.String(hashSeed, d.Text(v))
	case KindInteger, KindFraction:
		x := parseDecimal(d.text(v))
		d.scratch = append(append(d.scratch[:0], x.head...), x.tail...)
		return mix(maphash.Bytes(hashSeed, d.scratch), uint64(x.exponent)<<2+uint64(x.sign+1))
	case KindArray:
		for item := v.Value(); item != v.Next(); item = item.Next() {
			sum = mix(sum, d.hash(item))
		}
	case KindObject:
		for m := v.Value(); m != v.Next(); m = m.Next() {
			sum += mix(d.hash(m), d.hash(m.Value()))
		}
	}
	return mix(sum, uint64(v.flags&flagTrue))
}

func mix(a, b uint64) uint64 { return maphash.Comparable(hashSeed, [2]uint64{a, b}) }
