package jsonrt

import "cmp"

// DecodeImported decodes a type that was generated into another package.
func DecodeImported(target Unmarshaler, d *Doc, v *Value) {
	start, end := v.bounds()
	err := target.UnmarshalJSON(d.buf[start:end:end])
	if outOfRange, ok := err.(*RangeError); ok && d.err == nil { //nolint:errorlint // generated code does not wrap
		outOfRange.Pointer = d.Pointer(v) + outOfRange.Pointer
		d.err = outOfRange
	} else if err != nil {
		d.Fail(v, err)
	}
}

// EncodeImported writes a type that was generated into another package.
func EncodeImported(e *Encoder, value interface{ MarshalJSON() ([]byte, error) }) {
	text, err := value.MarshalJSON()
	if inner, ok := err.(*EncodeError); ok && e.err == nil { //nolint:errorlint // generated code does not wrap
		e.err = &EncodeError{Pointer: e.pointer() + inner.Pointer, Err: inner.Err}
	} else if err != nil || len(text) == 0 {
		e.Fail(cmp.Or(err, errNoText))
	} else {
		e.Raw(Raw(borrow(text)))
	}
}
