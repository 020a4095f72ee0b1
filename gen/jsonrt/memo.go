package jsonrt

import "unsafe"

// memo stops unions that overlap from taking exponential time. It lies idle
// until checks have run far more often than the document has tokens.
type memo struct {
	calls    int
	verdicts map[memoKey]bool
}

type memoKey struct {
	check unsafe.Pointer
	value *Value
	scope int // memoQuiet, memoReporting, or the serial number of a set of marks
}

const (
	memoQuiet = -iota
	memoReporting
)

// Once applies a check that may be asked about the same value many times.
func (d *Doc) Once(v *Value, check Check) bool {
	if d.calls++; d.calls < 8*len(d.tokens)+256 {
		return check(d, v)
	}
	if d.quiet > 0 {
		return d.remembered(v, check, memoQuiet)
	}
	return d.remembered(v, check, memoReporting)
}

// MarkOnce is [Doc.Once] for a function that marks what a schema evaluates.
func (d *Doc) MarkOnce(v *Value, mark Check) bool {
	return d.remembered(v, mark, d.current.serial)
}

func (d *Doc) remembered(v *Value, check Check, scope int) bool {
	key := memoKey{*(*unsafe.Pointer)(unsafe.Pointer(&check)), v, scope}
	verdict, known := d.verdicts[key]
	if !known {
		verdict = check(d, v)
		if d.verdicts == nil {
			d.verdicts = map[memoKey]bool{}
		}
		d.verdicts[key] = verdict
	}
	return verdict
}
