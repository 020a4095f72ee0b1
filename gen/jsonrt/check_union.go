package jsonrt

import (
	"slices"
	"strconv"
)

// The methods for unions take as "at" the location of the keyword itself.

// AnyOf is the keyword anyOf.
func (d *Doc) AnyOf(v *Value, at string, branches ...Check) bool {
	for _, branch := range branches {
		if d.Passes(v, branch) {
			return true
		}
	}
	return d.quiet == 0 && d.explain(v, at, branches)
}

// OneOf is the keyword oneOf.
func (d *Doc) OneOf(v *Value, at string, branches ...Check) bool {
	found := false
	for _, branch := range branches {
		if !d.Passes(v, branch) {
			continue
		}
		if found {
			return d.fail(v, at, "", func() string {
				return d.describe(v) + " matches several alternatives, but must match exactly one"
			})
		}
		found = true
	}
	return found || d.quiet == 0 && d.explain(v, at, branches)
}

// explain reports a union that no branch passes, and then the violations of
// the branch that got furthest, which is likely the one that was meant.
func (d *Doc) explain(v *Value, at string, branches []Check) bool {
	// Each level checks its value again, so the depth is bounded.
	const maxExplaining = 8
	if d.explaining == maxExplaining {
		return d.fail(v, at, "", func() string { return d.describe(v) + " matches none of the alternatives" })
	}
	closest, furthest := branches[0], uint32(0)
	for _, branch := range branches {
		d.failedAt = v
		d.Passes(v, branch)
		if distance := v.distanceTo(d.failedAt); distance > furthest && distance < v.span {
			closest, furthest = branch, distance
		}
	}
	if !d.fail(v, at, "", func() string {
		return d.describe(v) + " matches none of " + strconv.Itoa(len(branches)) + " alternatives; the closest fails as follows"
	}) {
		return false
	}
	d.explaining++
	more := closest(d, v)
	d.explaining--
	return more
}

// RejectKind reports a value of a kind that no branch of a union takes.
func (d *Doc) RejectKind(v *Value, kinds Kind, at string) bool {
	return d.wrongKind(v, kinds, at, "")
}

// NoTag equals no text in a schema.
const NoTag = "\xff"

// Tag returns [Doc.TagText] of the named member of v, for a switch to choose a branch by.
func (d *Doc) Tag(v *Value, name string) string {
	if tag := d.Member(v, name); tag != nil {
		return d.TagText(tag)
	}
	return NoTag
}

// TagText is the same for equal values: the content of a string, or the plain
// spelling of a boolean, null or a small integer. For others it is [NoTag].
func (d *Doc) TagText(v *Value) string {
	switch {
	case v.kind == KindString:
		return d.Text(v)
	case v.Is(KindBoolean | KindNull), v.kind == KindInteger && v.flags&flagReview == 0:
		return d.text(v)
	case v.kind == KindInteger:
		if x := parseDecimal(d.text(v)); x.exponent <= exactDigits {
			size, _ := x.leading(x.exponent)
			d.scratch = strconv.AppendInt(d.scratch[:0], int64(size)*int64(x.sign), 10)
			return borrow(d.scratch)
		}
	}
	return NoTag
}

// RejectTag reports an object whose tag is none of the JSON texts that choose a branch.
func (d *Doc) RejectTag(v *Value, name, at string, tags ...string) bool {
	allowed := func() string { return (&Enum{Others: slices.Clone(tags)}).describe() }
	if tag := d.Member(v, name); tag != nil {
		return d.fail(tag, at, "", func() string { return d.describe(tag) + " is not " + allowed() })
	}
	return d.fail(v, at, "", func() string {
		return "the required member " + quote(name) + " is missing; it must be " + allowed()
	})
}

// Not is the keyword not.
func (d *Doc) Not(v *Value, check Check, at string) bool {
	return !d.Passes(v, check) || d.fail(v, at, "", func() string {
		return d.describe(v) + " matches a schema that it must not match"
	})
}

// If is the keywords if, then and else.
func (d *Doc) If(v *Value, condition, then, otherwise Check) bool {
	if d.Passes(v, condition) {
		return then(d, v)
	}
	return otherwise(d, v)
}

// Declared counts the members of v that have one of the sorted names. Among
// the anyOf branches that pass, the decoder takes the one with the highest count.
func (d *Doc) Declared(v *Value, names ...string) (n int) {
	for m := v.FirstMember(); m != v.Next(); m = m.Next() {
		if _, found := slices.BinarySearch(names, d.Name(m)); found {
			n++
		}
	}
	return n
}

// Candidate is a variant of a union that a value may be decoded as.
type Candidate struct {
	// Declared is how many of the value's members the variant declares.
	Declared int
	Check    Check
}

// Choose returns the index of the candidate that passes and declares most; of
// several, the first. One of them must pass, so the last is never checked.
func (d *Doc) Choose(v *Value, candidates ...Candidate) int {
	for left := len(candidates); ; left-- {
		best := 0
		for i := range candidates {
			if candidates[i].Declared > candidates[best].Declared {
				best = i
			}
		}
		if left == 1 || d.Passes(v, candidates[best].Check) {
			return best
		}
		candidates[best].Declared = -1
	}
}
