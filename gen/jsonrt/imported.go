package jsonrt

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
		inner.Pointer = e.pointer() + inner.Pointer
		e.err = inner
	} else if err != nil {
		e.Fail(err)
	} else {
		e.Raw(Raw(borrow(text)))
	}
}
