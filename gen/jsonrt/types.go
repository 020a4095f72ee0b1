package jsonrt

import (
	"time"

	"github.com/amfkit/amfkit/gen/jsonrt/format"
)

// Raw is the JSON text of any value, such as `{"a":1}` or `"text"` with its
// quotes. Empty means absent; where a value is required it is written as null.
type Raw string

// MarshalJSON returns the text, if it is JSON.
func (r Raw) MarshalJSON() ([]byte, error) {
	return Marshal(func(e *Encoder) { e.Raw(r) })
}

// UnmarshalJSON keeps data without its white space.
func (r *Raw) UnmarshalJSON(data []byte) error {
	return Unmarshal(r, data, Accept, DecodeRaw)
}

// Null is the JSON value null, where it is a variant of a union or all that a
// schema allows.
type Null struct{}

// MarshalJSON returns null.
func (Null) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// Nullable is a member that may be absent, null or a value. The zero value is absent.
type Nullable[T any] struct {
	Value T
	// Valid is set if the member holds Value.
	Valid bool
	// Null is set if the member is null. Valid overrides it.
	Null bool
}

// Some returns a Nullable that holds value.
func Some[T any](value T) Nullable[T] { return Nullable[T]{Value: value, Valid: true} }

// IsZero tells whether the member is absent.
func (n Nullable[T]) IsZero() bool { return !n.Valid && !n.Null }

// DateTime is an RFC 3339 timestamp, in the text that it arrived with.
type DateTime string

// NewDateTime spells t with its zone, and as many decimals as it needs.
func NewDateTime(t time.Time) DateTime { return DateTime(t.Format(time.RFC3339Nano)) }

// Time returns the instant. It cannot fail for a value that was decoded with
// formats asserted.
func (t DateTime) Time() (time.Time, error) { return format.ParseDateTime(string(t)) }

// Unmarshaler is a pointer to any generated type.
type Unmarshaler interface{ UnmarshalJSON([]byte) error }

// Convert reads the value that encode writes as a target of another type.
func Convert(encode func(*Encoder), target Unmarshaler) error {
	text, err := Marshal(encode)
	if err != nil {
		return err
	}
	return target.UnmarshalJSON(text)
}
