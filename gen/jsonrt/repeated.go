package jsonrt

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// narrowObject is the most members for which names are compared one by one,
// as they are read. A wider object gets a hash table when it closes.
const narrowObject = 32

// hashSeed is random so that no input can be built to collide.
var hashSeed = maphash.MakeSeed()

func nameBit(first, middle, last byte, length int) uint64 {
	mixed := uint32(first) | uint32(middle)<<8 | uint32(last)<<16 | uint32(length)<<24
	return 1 << (mixed * 0x9e3779b1 >> 26)
}

func (d *Doc) repeatsEarlier(object, member *Value) bool {
	name := d.Name(member)
	for m := object.Value(); m != member; m = m.Next() {
		if d.Name(m) == name {
			return true
		}
	}
	return false
}

func (d *Doc) repeatedInWide(object *Value, count int) *Value {
	_, second := d.findRepeat(object, count,
		func(m *Value) uint64 { return maphash.String(hashSeed, d.Name(m)) },
		func(a, b *Value) bool { return d.Name(a) == d.Name(b) })
	return second
}

// findRepeat returns the first two children of a container that are the same,
// in linear time.
func (d *Doc) findRepeat(container *Value, count int, hash func(*Value) uint64, same func(a, b *Value) bool) (first, second *Value) {
	size := 2 << bits.Len(uint(count))
	d.table = slices.Grow(d.table[:0], size)[:size]
	table := d.table
	clear(table)
	for child, end := container.Value(), container.Next(); child != end; child = child.Next() {
		sum := hash(child)
		slot := int(sum & uint64(size-1))
		for ; table[slot] != 0; slot = (slot + 1) & (size - 1) {
			if other := container.after(uint32(table[slot])); table[slot]>>32 == sum>>32 && same(other, child) {
				return other, child
			}
		}
		table[slot] = sum>>32<<32 | uint64(container.distanceTo(child))
	}
	return nil, nil
}
