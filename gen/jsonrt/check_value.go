package jsonrt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Reject is the schema false.
func (d *Doc) Reject(v *Value, at string) bool {
	if v != d.Root() && v.previous().flags&flagName != 0 {
		v = v.previous()
	}
	return d.fail(v, at, "", func() string {
		if v.flags&flagName != 0 {
			return "the member " + quote(d.Name(v)) + " is not allowed"
		}
		return "no value is allowed here"
	})
}

// Accept is the schema true.
func Accept(*Doc, *Value) bool { return true }

// Type is the keyword type.
func (d *Doc) Type(v *Value, kinds Kind, at string) bool {
	return v.kind&kinds != 0 || d.wrongType(v, kinds, at)
}

func (d *Doc) wrongType(v *Value, kinds Kind, at string) bool {
	return d.wrongKind(v, kinds, at, "/type")
}

func (d *Doc) wrongKind(v *Value, kinds Kind, at, keyword string) bool {
	return d.fail(v, at, keyword, func() string {
		found := d.describe(v)
		if v.Is(KindObject | KindArray) {
			found = v.kind.String()
		}
		return "expected " + kinds.String() + ", found " + found
	})
}

// ConstString is the keyword const with a string.
func (d *Doc) ConstString(v *Value, want, at string) bool {
	return v.kind == KindString && d.Text(v) == want || d.fail(v, at, "/const", func() string {
		return d.describe(v) + " is not " + quote(want)
	})
}

// Const is the keyword const with any other value, given as compact JSON.
func (d *Doc) Const(v *Value, want, at string) bool {
	return d.equalsText(v, want) || d.fail(v, at, "/const", func() string {
		return d.describe(v) + " is not " + printable(want, excerptLength)
	})
}

// Enum holds the values of an enum keyword.
type Enum struct {
	// Strings is sorted by [CompareEnumStrings].
	Strings []string
	// Others holds the remaining values as compact JSON.
	Others []string
}

// CompareEnumStrings orders by length first, which settles most comparisons.
func CompareEnumStrings(a, b string) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	return strings.Compare(a, b)
}

// Enum is the keyword enum, or a union of constants, which is at "at".
func (d *Doc) Enum(v *Value, enum *Enum, at string) bool {
	return d.inEnum(v, enum) || d.fail(v, at, "", func() string {
		return d.describe(v) + " is not " + enum.describe()
	})
}

func (d *Doc) inEnum(v *Value, enum *Enum) bool {
	if v.kind != KindString {
		return slices.ContainsFunc(enum.Others, func(other string) bool { return d.equalsText(v, other) })
	}
	const scanned = 8
	text, candidates := d.Text(v), enum.Strings
	for len(candidates) > scanned {
		if half := len(candidates) / 2; CompareEnumStrings(text, candidates[half]) < 0 {
			candidates = candidates[:half]
		} else {
			candidates = candidates[half:]
		}
	}
	for _, candidate := range candidates {
		if candidate == text {
			return true
		}
	}
	return false
}

func (enum *Enum) describe() string {
	const listed = 12
	total := len(enum.Strings) + len(enum.Others)
	if total == 0 || total > listed {
		return "one of the " + strconv.Itoa(total) + " allowed values"
	}
	var words []string
	for _, s := range slices.Sorted(slices.Values(enum.Strings)) {
		words = append(words, quote(s))
	}
	for _, other := range enum.Others {
		words = append(words, printable(other, excerptLength))
	}
	return joinOr(words)
}
