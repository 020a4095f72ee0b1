package load

import (
	"slices"
	"strconv"
)

// isHarmless picks out what a metaschema may refuse although its meaning is plain.
func isHarmless(member *value, k keyword, d draft) bool {
	return k.shape == anyShape || k.vocabulary == annotations ||
		k.shape == exclusiveBound && d == draft4 && member.kind == boolKind
}

// standIn gives a value that is valid for the keyword just when v is. It leaves
// out what the library is slow on, panics on or is too strict about: subschemas,
// big numbers, the syntax of patterns and URLs, and repeated or absent entries.
func standIn(v *value, s shape) any {
	switch {
	case v.isSchema() && (s == oneSchema || s == schemaOrList):
		return map[string]any{}
	case v.kind == arrayKind:
		return standInList(v, s)
	case v.kind == objectKind:
		object := map[string]any{}
		if entry, isMap := entryShapes[s]; isMap {
			for i, member := range v.children {
				if s == schemaOrNamesMap && member.kind == arrayKind {
					object[strconv.Itoa(i)] = standIn(member, nameList)
				} else {
					object[strconv.Itoa(i)] = standIn(member, entry)
				}
			}
		}
		return object
	case v.kind == stringKind && s == typeNames:
		return v.text
	case v.kind == stringKind:
		return "a"
	case v.kind == numberKind:
		return parseDecimal(v.text).standIn()
	case v.kind == boolKind:
		return v.isTrue()
	}
	return nil
}

var entryShapes = map[shape]shape{schemaMap: oneSchema, schemaOrNamesMap: oneSchema, namesMap: nameList}

func standInList(v *value, s shape) []any {
	list := []any{}
	switch {
	case s == valueList, s == nameList && len(v.children) == 0:
		list = append(list, "a")
	case s == schemaList, s == schemaOrList:
		for _, item := range v.children {
			list = append(list, standIn(item, oneSchema))
		}
	case s == typeNames, s == nameList:
		for i, item := range v.children {
			switch {
			case item.kind != stringKind:
				list = append(list, i)
			case s == typeNames:
				list = append(list, item.text)
			default:
				list = append(list, strconv.Itoa(i))
			}
		}
		if s == typeNames && repeatsTypes(v) {
			return []any{"null"}
		}
	}
	return list
}

// repeatsTypes tells whether a list's only fault is that it names a type twice.
func repeatsTypes(list *value) bool {
	unknown := func(v *value) bool { return !slices.Contains(jsonTypes, v.str()) }
	kept := distinct(list.children)
	return len(kept) < len(list.children) && !slices.ContainsFunc(kept, unknown)
}

func (d decimal) standIn() float64 {
	n := 1.0
	if d.digits == "" {
		n = 0
	} else if d.exponent < 0 {
		n = 0.5
	}
	if d.negative {
		return -n
	}
	return n
}
