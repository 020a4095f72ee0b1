package amf

import (
	"errors"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Reason is the check that refused a message, by its name in the protocol.
// It is an error, so that errors.Is(err, amf.ErrSignature) works.
type Reason string //nolint:errname // it is the protocol's word

// The reasons, in the order in which they are checked.
const (
	// ErrMalformed is for what is not JSON in UTF-8, repeats a member name, holds
	// a number that a double cannot, or is past the [Limits].
	ErrMalformed Reason = "malformed"
	// ErrSchema is for JSON that AMF's schemas refuse.
	ErrSchema Reason = "schema"
	// ErrSignature is for a signature that no current key of the sender verifies.
	ErrSignature Reason = "signature"
	// ErrUnseal is for a sealed payload that does not open, or that was sealed
	// for another envelope.
	ErrUnseal Reason = "unseal"
)

func (r Reason) Error() string { return string(r) }

// Error is the refusal to open or to sign a message. Any other error is no
// verdict on the message: a key could not be looked up, say.
type Error struct {
	Reason Reason
	// Err is the cause. Where that has a place in the JSON, it is or wraps a
	// [*SyntaxError], a [*ValidationError] or an [*EncodeError].
	Err error
}

func (e *Error) Error() string { return "amf: " + string(e.Reason) + ": " + e.Err.Error() }

// Unwrap returns the reason and the cause.
func (e *Error) Unwrap() []error { return []error{e.Reason, e.Err} }

func refuse(reason Reason, cause error) error { return &Error{Reason: reason, Err: cause} }

// Causes that a caller may want to tell apart, with [errors.Is].
var (
	// ErrUnknownSender comes with [ErrSignature] when there is no key for the sender.
	ErrUnknownSender = errors.New("there is no key for the sender")
	// ErrKeyExpired comes with [ErrSignature] when only an expired key matches.
	ErrKeyExpired = errors.New("the sender's key has expired")
	// ErrTooLarge comes with [ErrMalformed] when an envelope is above the size limit.
	ErrTooLarge = errors.New("the envelope is above the size limit")
	// ErrAbsent is returned when a member that is to be read was left out.
	ErrAbsent = errors.New("the member is absent")
)

type (
	// SyntaxError gives the line and column at which text stops being JSON.
	SyntaxError = jsonrt.SyntaxError
	// ValidationError lists the ways in which JSON breaks its schema.
	ValidationError = jsonrt.ValidationError
	// Violation is one entry of a [ValidationError].
	Violation = jsonrt.Violation
	// EncodeError names the member whose value cannot be signed.
	EncodeError = jsonrt.EncodeError
	// ValueError names the member that does not fit the Go type it is read as.
	ValueError = jsonrt.ValueError
)
