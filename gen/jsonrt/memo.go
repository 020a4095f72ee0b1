package jsonrt

import "unsafe"

// memo stops unions that overlap from taking exponential time. It lies idle
// until checks have gone back over far more text than the document has.
type memo struct {
	work     int64
	latest   uint32 // where the value of the latest call starts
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
	// Counting calls would not do: each may read a large value again.
	if v.start <= d.latest {
		d.work += int64(v.end-v.start) + 1
	}
	if d.latest = v.start; d.work < 16*int64(len(d.buf))+256 {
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
