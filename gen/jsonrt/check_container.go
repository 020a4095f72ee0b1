package jsonrt

import "strconv"

// MinItems is the keyword minItems.
func (d *Doc) MinItems(v *Value, limit int, at string) bool {
	return v.kind != KindArray || v.Len() >= limit || d.failCount(v, at, "/minItems", "below the minimum", limit)
}

// MaxItems is the keyword maxItems.
func (d *Doc) MaxItems(v *Value, limit int, at string) bool {
	return v.kind != KindArray || v.Len() <= limit || d.failCount(v, at, "/maxItems", "above the maximum", limit)
}

// MinProperties is the keyword minProperties.
func (d *Doc) MinProperties(v *Value, limit int, at string) bool {
	return v.kind != KindObject || v.Len() >= limit || d.failCount(v, at, "/minProperties", "below the minimum", limit)
}

// MaxProperties is the keyword maxProperties.
func (d *Doc) MaxProperties(v *Value, limit int, at string) bool {
	return v.kind != KindObject || v.Len() <= limit || d.failCount(v, at, "/maxProperties", "above the maximum", limit)
}

func (d *Doc) failCount(v *Value, at, keyword, relation string, limit int) bool {
	return d.fail(v, at, keyword, func() string {
		noun := "item"
		if v.kind == KindObject {
			noun = "member"
		}
		return d.describe(v) + " has " + plural(v.Len(), noun) + ", " + relation + " of " + strconv.Itoa(limit)
	})
}

// Required is the keyword required.
func (d *Doc) Required(v *Value, at string, names ...string) bool {
	return d.requireAll(v, names, at, "/required", "")
}

// DependentRequired is one entry of the keyword dependentRequired, which is at "at".
func (d *Doc) DependentRequired(v *Value, present, at string, names ...string) bool {
	return d.Member(v, present) == nil || d.requireAll(v, names, at, "", present)
}

func (d *Doc) requireAll(v *Value, names []string, at, keyword, because string) bool {
	if v.kind != KindObject {
		return true
	}
	for _, name := range names {
		if d.Member(v, name) == nil && !d.fail(v, at, keyword, func() string {
			if keyword == "" {
				return "the member " + quote(name) + " is missing, and " + quote(because) + " requires it"
			}
			return "the required member " + quote(name) + " is missing"
		}) {
			return false
		}
	}
	return true
}

// DependentSchema is one entry of the keyword dependentSchemas.
func (d *Doc) DependentSchema(v *Value, present string, check Check) bool {
	return d.Member(v, present) == nil || check(d, v)
}

// Contains is the keyword contains with its bounds. A negative most is no bound.
func (d *Doc) Contains(v *Value, check Check, least, most int, at string) bool {
	if v.kind != KindArray {
		return true
	}
	found := 0
	for item := v.FirstItem(); item != v.Next() && (found < least || found <= most); item = item.Next() {
		if d.Passes(item, check) {
			found++
		}
	}
	switch {
	case found < least && least == 1:
		return d.fail(v, at, "/contains", func() string { return "no item is of the kind that the array must contain" })
	case found < least:
		return d.fail(v, at, "/minContains", func() string {
			return "the array has " + plural(found, "matching item") + ", below the minimum of " + strconv.Itoa(least)
		})
	case most >= 0 && found > most:
		return d.fail(v, at, "/maxContains", func() string {
			return "the array has more than " + plural(most, "matching item")
		})
	}
	return true
}

// UniqueItems is the keyword uniqueItems.
func (d *Doc) UniqueItems(v *Value, at string) bool {
	if v.kind != KindArray || v.count < 2 {
		return true
	}
	first, second := d.equalItems(v)
	return first == nil || d.fail(second, at, "/uniqueItems", func() string {
		return d.describe(second) + " repeats the item at " + printable(d.Pointer(first), 4*excerptLength)
	})
}

func (d *Doc) equalItems(array *Value) (first, second *Value) {
	const compared = 8
	if array.count > compared {
		hash := func(item *Value) uint64 {
			// An item with most of the tokens has no equal. Skipping it keeps nested
			// arrays from hashing the same tokens at every level.
			if item.span > array.span/2 {
				return 0
			}
			return d.hash(item)
		}
		return d.findRepeat(array, array.Len(), hash, func(a, b *Value) bool { return equal(d, a, d, b) })
	}
	for second = array.Value().Next(); second != array.Next(); second = second.Next() {
		for first = array.Value(); first != second; first = first.Next() {
			if equal(d, first, d, second) {
				return first, second
			}
		}
	}
	return nil, nil
}
