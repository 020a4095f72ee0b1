package jsonrt

// Limits are given as JSON text, and compared exactly.

// Minimum is the keyword minimum.
func (d *Doc) Minimum(v *Value, limit, at string) bool {
	return !v.Is(KindNumber) || d.compare(v, limit) >= 0 ||
		d.failLimit(v, at, "/minimum", " is below the minimum of ", limit)
}

// Maximum is the keyword maximum.
func (d *Doc) Maximum(v *Value, limit, at string) bool {
	return !v.Is(KindNumber) || d.compare(v, limit) <= 0 ||
		d.failLimit(v, at, "/maximum", " is above the maximum of ", limit)
}

// ExclusiveMinimum is the keyword exclusiveMinimum.
func (d *Doc) ExclusiveMinimum(v *Value, limit, at string) bool {
	return !v.Is(KindNumber) || d.compare(v, limit) > 0 ||
		d.failLimit(v, at, "/exclusiveMinimum", " is not above ", limit)
}

// ExclusiveMaximum is the keyword exclusiveMaximum.
func (d *Doc) ExclusiveMaximum(v *Value, limit, at string) bool {
	return !v.Is(KindNumber) || d.compare(v, limit) < 0 ||
		d.failLimit(v, at, "/exclusiveMaximum", " is not below ", limit)
}

// MultipleOf is the keyword multipleOf.
func (d *Doc) MultipleOf(v *Value, divisor, at string) bool {
	return !v.Is(KindNumber) || parseDecimal(d.text(v)).isMultipleOf(parseDecimal(divisor)) ||
		d.failLimit(v, at, "/multipleOf", " is not a multiple of ", divisor)
}

func (d *Doc) failLimit(v *Value, at, keyword, relation, limit string) bool {
	return d.fail(v, at, keyword, func() string { return d.describe(v) + relation + excerpt(limit, excerptLength) })
}

func (d *Doc) compare(v *Value, number string) int {
	if v.flags&flagNotPlain == 0 {
		if a, ok := smallInteger(d.text(v)); ok {
			if b, ok := smallInteger(number); ok {
				return int(max(-1, min(1, a-b)))
			}
		}
	}
	return CompareNumbers(d.text(v), number)
}

// CompareNumbers orders two JSON numbers by their exact values.
func CompareNumbers(a, b string) int { return parseDecimal(a).compare(parseDecimal(b)) }

// smallInteger reads a number that is nothing but a sign and at most 18 digits.
func smallInteger(text string) (n int64, ok bool) {
	digits := text
	if text[0] == '-' {
		digits = text[1:]
	}
	if len(digits) > 18 {
		return 0, false
	}
	for i := range len(digits) {
		digit := digits[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int64(digit)
	}
	if text[0] == '-' {
		n = -n
	}
	return n, true
}
