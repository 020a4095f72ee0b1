package amf

import (
	"errors"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/generated"
)

// Validate checks that wire is one well-formed envelope that the schemas accept.
// It does not verify the signature, so it says nothing of who wrote it.
func Validate(wire []byte, options ...OpenOption) error {
	d, err := parseAsSigned(wire, newOpenSettings(options).limits, validateEnvelope)
	if err == nil {
		d.Release()
	}
	return err
}

func parse(text []byte, limits Limits) (*jsonrt.Doc, error) {
	if err := limits.checkSize(len(text)); err != nil {
		return nil, err
	}
	d, err := jsonrt.ParseDepth(text, limits.depth())
	if err != nil {
		return nil, refuse(ErrMalformed, err)
	}
	return d, nil
}

// parseAsSigned returns a checked document that is spelt as JSON.stringify
// spells it, so that whatever is read from it is what a signature covers.
func parseAsSigned(text []byte, limits Limits, check func(*jsonrt.Doc) error) (*jsonrt.Doc, error) {
	d, err := parse(text, limits)
	if err == nil && !d.IsStringified(d.Root()) {
		d, err = respell(d, limits, check)
	}
	return checked(d, err, check)
}

// checked passes on a document only if check accepts it.
func checked(d *jsonrt.Doc, err error, check func(*jsonrt.Doc) error) (*jsonrt.Doc, error) {
	if err != nil {
		return nil, err
	}
	if err := check(d); err != nil {
		d.Release()
		return nil, err
	}
	return d, nil
}

// respell releases d and returns its stringified form. It checks d itself so
// that errors point into the text that the caller has.
func respell(d *jsonrt.Doc, limits Limits, check func(*jsonrt.Doc) error) (*jsonrt.Doc, error) {
	b := newBuffer()
	defer b.release()
	var err error
	if b.text, err = d.AppendStringify(b.text, d.Root()); err != nil {
		err = refuse(ErrMalformed, err)
	} else {
		err = check(d)
	}
	d.Release()
	if err != nil {
		return nil, err
	}
	return parse(b.text, limits)
}

func acceptAll(*jsonrt.Doc) error { return nil }

func validateEnvelope(d *jsonrt.Doc) error {
	return validate(d, d.Root(), generated.EnvelopeCodec.Check)
}

func validate(d *jsonrt.Doc, v *jsonrt.Value, check jsonrt.Check) error {
	err := d.Validate(v, check)
	if err == nil {
		return nil
	}
	if invalid, ok := errors.AsType[*ValidationError](err); ok {
		reword(d, invalid)
	}
	return refuse(ErrSchema, err)
}

// reword says in the protocol's terms what the schemas say with patterns.
func reword(d *jsonrt.Doc, invalid *ValidationError) {
	for i := range invalid.Violations {
		v := &invalid.Violations[i]
		switch {
		case v.Pointer == "" && strings.Contains(v.Message, `"signature"`) && d.Root().Is(jsonrt.KindObject):
			v.Message = "the envelope has no signature"
		case v.Pointer == "/signature" && strings.HasSuffix(v.Keyword, "/pattern"):
			v.Message = `a signature is 64 lower-case hex digits, or "ed25519:" and 128 of them`
		case strings.Contains(v.Keyword, "/$defs/timestamp/") && !strings.HasSuffix(v.Keyword, "/type"):
			v.Message = timestampFault(d, v.Pointer)
		}
	}
	invalid.Violations = slices.CompactFunc(invalid.Violations, func(a, b Violation) bool {
		return a.Pointer == b.Pointer && a.Message == b.Message
	})
}

func timestampFault(d *jsonrt.Doc, pointer string) string {
	if _, err := Timestamp(d.Text(d.Find(pointer)) + "Z").Time(); err == nil {
		return `the timestamp has no zone, so it is ambiguous; end it with "Z" for UTC, or an offset such as "+02:00"`
	}
	return `this is not a real date and time in RFC 3339, such as "2026-04-14T10:00:00.000Z"`
}
