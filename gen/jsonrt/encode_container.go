package jsonrt

import (
	"maps"
	"slices"
	"strings"
)

// Strings writes an array of strings.
func (e *Encoder) Strings(items []string) {
	if e.BeginArray() {
		for _, item := range items {
			e.String(item)
		}
		e.EndArray()
	}
}

// EncodeSlice writes an array. A nil slice is an empty one.
func EncodeSlice[T any](e *Encoder, items []T, encode func(*T, *Encoder)) {
	if e.BeginArray() {
		for i := range items {
			encode(&items[i], e)
		}
		e.EndArray()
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
	// A map of text is the common case, and needs no second look-up of each name.
	switch texts := any(members).(type) {
	case map[string]string:
		writeSorted(e, texts, declared, func(text string) string { return text }, func(m member) { e.String(m.text) })
	case map[string]Raw:
		writeSorted(e, texts, declared, func(text Raw) string { return string(text) }, func(m member) { e.Raw(Raw(m.text)) })
	default:
		var value T
		writeSorted(e, members, declared, func(T) string { return "" }, func(m member) {
			value = members[m.name]
			encode(&value, e)
		})
	}
}

type member struct{ name, text string }

func writeSorted[T any](e *Encoder, members map[string]T, declared []string, text func(T) string, write func(member)) {
	start := len(e.members)
	for name, value := range members {
		e.members = append(e.members, member{name, text(value)})
	}
	sorted := e.members[start:]
	slices.SortFunc(sorted, func(a, b member) int { return strings.Compare(a.name, b.name) })
	for _, m := range sorted {
		if slices.Contains(declared, m.name) {
			e.mayRepeat = true
		}
		e.Name(m.name)
		write(m)
	}
	clear(e.members[start:])
	e.members = e.members[:start]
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
