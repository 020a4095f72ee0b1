package jsonrt

import (
	"strconv"
)

// Check applies a schema to v, and tells whether checking should go on.
//
// Under [Doc.Passes] that is the verdict, and the first failure ends the check.
// Otherwise a failure is recorded and the check goes on to find the others.
// So one function serves both the quick answer and the report.
//
// The keyword methods of Doc work the same way. Each ignores the kinds that its
// keyword does not apply to, and takes as "at" the location of its schema.
type Check = func(d *Doc, v *Value) bool

const (
	maxViolations = 100
	// maxPointerBytes keeps a huge name from being repeated in every violation.
	maxPointerBytes = 1 << 20
)

type report struct {
	quiet        int    // how many calls of Passes are open
	failedAt     *Value // the latest quiet failure
	explaining   int    // how many failed unions are being explained
	violations   []Violation
	pointerBytes int // of all violations
	truncated    bool
}

// Validate applies check to v. The error is a [*ValidationError], or a
// [*ValueError] if there is no verdict.
func (d *Doc) Validate(v *Value, check Check) error {
	check(d, v)
	if d.violations == nil {
		return d.err
	}
	invalid := &ValidationError{Violations: d.violations, Truncated: d.truncated}
	d.report, d.memo = report{}, memo{}
	if d.err != nil {
		return d.err
	}
	return invalid
}

// Passes gives the verdict of check on v, and records nothing.
func (d *Doc) Passes(v *Value, check Check) bool {
	d.quiet++
	ok := check(d, v)
	d.quiet--
	return ok
}

// fail handles a violation. The message is built only if it is to be recorded.
func (d *Doc) fail(v *Value, at, keyword string, message func() string) bool {
	if d.quiet > 0 {
		d.failedAt = v
		return false
	}
	if len(d.violations) == maxViolations || d.pointerBytes > maxPointerBytes {
		d.truncated = true
		return false
	}
	pointer := d.Pointer(v)
	d.pointerBytes += len(pointer)
	d.violations = append(d.violations, Violation{
		Pointer: pointer, Keyword: at + keyword, Message: message(), Offset: v.Offset(),
	})
	return true
}

// Fail records that v cannot be decoded or judged, unless an earlier error stands.
func (d *Doc) Fail(v *Value, cause error) {
	if d.err == nil {
		d.err = &ValueError{Pointer: d.Pointer(v), Err: cause}
	}
}

// Pointer returns the JSON Pointer of v.
func (d *Doc) Pointer(v *Value) string {
	var pointer []byte
	root := d.Root()
	target := root.distanceTo(v)
	for parent := root; root.distanceTo(parent) < target; {
		child, position := parent.Value(), 0
		for ; root.distanceTo(child.Next()) <= target; child = child.Next() {
			position++
		}
		if parent.kind == KindObject {
			pointer, parent = appendPointerName(pointer, d.Name(child)), child.Value()
		} else {
			pointer, parent = strconv.AppendInt(append(pointer, '/'), int64(position), 10), child
		}
	}
	return string(pointer)
}

func appendPointerName(pointer []byte, name string) []byte {
	return append(append(pointer, '/'), EscapeStep(name)...)
}

// describe names v as the subject of a message.
func (d *Doc) describe(v *Value) string {
	switch {
	case v.flags&flagName != 0:
		return "the name " + quote(d.Name(v))
	case v.kind == KindString:
		return quote(d.Text(v))
	case v.kind == KindObject:
		return "the object"
	case v.kind == KindArray:
		return "the array"
	}
	return excerpt(d.text(v), excerptLength)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
