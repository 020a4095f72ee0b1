package amf

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// checkNumbers refuses to sign a number that would arrive as another.
func checkNumbers(d *jsonrt.Doc) error { return checkNumbersIn(d, d.Root()) }

func checkNumbersIn(d *jsonrt.Doc, v *jsonrt.Value) error {
	if v.Is(jsonrt.KindNumber) {
		if err := checkNumber(d.Source(v)); err != nil {
			return refuse(ErrMalformed, &EncodeError{Pointer: d.Pointer(v), Err: err})
		}
	}
	for m := v.FirstMember(); m != v.Next(); m = m.Next() {
		if err := checkNumbersIn(d, m.Value()); err != nil {
			return err
		}
	}
	for item := v.FirstItem(); item != v.Next(); item = item.Next() {
		if err := checkNumbersIn(d, item); err != nil {
			return err
		}
	}
	return nil
}

// checkNumber lets a fraction be rounded, as every reader of JSON does, but not
// an integer literal: that is an id or an amount.
func checkNumber(literal string) error {
	const alwaysExact = 15 // digits
	if len(literal) <= alwaysExact || strings.ContainsAny(literal, ".eE") {
		return nil
	}
	f, _ := strconv.ParseFloat(literal, 64)
	if math.IsInf(f, 0) {
		return errors.New("the integer is beyond the range of a double; send it as a string")
	}
	if signed := strconv.FormatFloat(f, 'f', -1, 64); signed != literal {
		return fmt.Errorf("the integer %s would be signed as %s, because AMF's numbers are doubles; send it as a string", literal, signed)
	}
	return nil
}
