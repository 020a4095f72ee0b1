package jsonrt

import (
	"maps"
	"slices"
)

// Strings writes an array of strings.
func (e *Encoder) Strings(items []string) {
	if e.begin('[') {
		for _, item := range items {
			e.String(item)
		}
		e.end(']')
	}
}

// EncodeSlice writes an array. A nil slice is an empty one.
func EncodeSlice[T any](e *Encoder, items []T, encode func(*T, *Encoder)) {
	if e.begin('[') {
		for i := range items {
			encode(&items[i], e)
		}
		e.end(']')
	}
}

// EncodeMap writes an object, with its names sorted. A nil map is an empty one.
func EncodeMap[T any](e *Encoder, members map[string]T, encode func(*T, *Encoder)) {
	if e.BeginObject() {
		EncodeMembers(e, members, encode, nil)
		e.EndObject()
	}
}

// EncodeMembers adds the members of a map to an open object, with their names
// sorted. The object's other members are among those declared.
func EncodeMembers[T any](e *Encoder, members map[string]T, encode func(*T, *Encoder), declared []string) {
	if len(members) == 0 {
		return
	}
	start := len(e.names)
	for name := range members {
		e.names = append(e.names, name)
	}
	names := e.names[start:]
	slices.Sort(names)
	var value T
	for _, name := range names {
		if slices.Contains(declared, name) {
			e.mayRepeat = true
		}
		e.Name(name)
		value = members[name]
		encode(&value, e)
	}
	clear(e.names[start:])
	e.names = e.names[:start]
}

// Overlap takes the sizes of the maps that make up one object, which could
// have a name in common.
func (e *Encoder) Overlap(sizes ...int) {
	used := 0
	for _, size := range sizes {
		used += min(size, 1)
	}
	e.mayRepeat = e.mayRepeat || used > 1
}

// EncodeMember adds one member of a map to an open object, if the map has it.
func EncodeMember[T any](e *Encoder, members map[string]T, name string, encode func(*T, *Encoder)) {
	if len(members) == 0 {
		return
	}
	if value, ok := members[name]; ok {
		e.mayRepeat = true
		e.Name(name)
		encode(new(value), e)
	}
}

// WithNames returns names followed by the sorted names of a map.
func WithNames[T any](names []string, members map[string]T) []string {
	if len(members) == 0 {
		return names
	}
	return slices.Concat(names, slices.Sorted(maps.Keys(members)))
}

// InOrder lists each name once: those in order first, then the others.
func InOrder(order, declared, all []string) []string {
	if len(order) == 0 && len(all) == len(declared) {
		return declared
	}
	listed := make(map[string]bool, len(all))
	return slices.DeleteFunc(slices.Concat(order, all), func(name string) bool {
		repeated := listed[name]
		listed[name] = true
		return repeated
	})
}
