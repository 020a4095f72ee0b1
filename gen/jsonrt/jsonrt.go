// Package jsonrt is the runtime of the code that amfgen writes.
//
// Programs meet it in the types of fields ([Raw], [Nullable], [DateTime],
// [Null]) and of errors ([SyntaxError], [ValidationError], [RangeError],
// [EncodeError]). The rest is there for generated code.
//
// Input is parsed once into a flat array of tokens, a [Doc]. Checks and
// decoders then walk the tokens as often as they need.
package jsonrt

// SupportsAPI1 is named by generated files, so that one written for another
// version of this package fails to compile at a line that gives the cure.
const SupportsAPI1 = true

// Validate parses data and applies check to it.
func Validate(data []byte, check Check) error {
	d, err := Parse(data)
	if err != nil {
		return err
	}
	err = d.Validate(d.Root(), check)
	d.Release()
	return err
}

// Unmarshal validates data, then replaces *target with its decoded value.
// It leaves *target as it was on any error.
func Unmarshal[T any](target *T, data []byte, check Check, decode Decoder[T]) error {
	d, err := parseValid(data, check)
	if err != nil {
		return err
	}
	var zero T
	old := *target
	*target = zero
	decode(target, d, d.Root())
	if err = d.Err(); err != nil {
		*target = old
	}
	d.Release()
	return err
}

func parseValid(data []byte, check Check) (*Doc, error) {
	d, err := Parse(data)
	if err != nil {
		return nil, err
	}
	if err := d.Validate(d.Root(), check); err != nil {
		d.Release()
		return nil, err
	}
	return d, nil
}

// Marshal returns the JSON text that encode writes.
func Marshal(encode func(*Encoder)) ([]byte, error) {
	e := newEncoder()
	defer e.release()
	text, err := e.run(encode)
	if err != nil {
		return nil, err
	}
	owned := make([]byte, len(text))
	copy(owned, text)
	return owned, nil
}

// ValidateEncoded applies check to the JSON text that encode writes.
func ValidateEncoded(encode func(*Encoder), check Check) error {
	d, err := ParseEncoded(encode, MaxDepth)
	if err != nil {
		return err
	}
	err = d.Validate(d.Root(), check)
	d.Release()
	return err
}

// Codec holds the generated functions of a type, for a program that parses a
// document itself because it has more to read from the tokens.
type Codec[T any] struct {
	Check  Check
	Decode Decoder[T]
	Encode func(*T, *Encoder)
}
