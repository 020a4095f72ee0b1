package load

import (
	"math"
	"strconv"
	"strings"
)

// decimal is digits times ten to the exponent. It is never multiplied out, so
// 1e999999999 costs no more than its text.
type decimal struct {
	negative bool
	// digits has no zero at either end, and is empty for zero.
	digits   string
	exponent int64
}

// maxExponent leaves room to add the length of any file without overflow.
const maxExponent = 1 << 62

// parseDecimal reads the text of a valid JSON number.
func parseDecimal(text string) decimal {
	text, negative := strings.CutPrefix(text, "-")
	mantissa, power, _ := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	padded := strings.TrimLeft(whole+fraction, "0")
	digits := strings.TrimRight(padded, "0")
	if digits == "" {
		return decimal{}
	}
	// ParseInt gives 0 for no exponent, and saturates for a huge one.
	exponent, _ := strconv.ParseInt(power, 10, 64)
	exponent = min(max(exponent, -maxExponent), maxExponent)
	return decimal{negative, digits, exponent + int64(len(padded)-len(digits)-len(fraction))}
}

func (d decimal) String() string {
	if d.digits == "" {
		return "0"
	}
	text := d.digits + "e" + strconv.FormatInt(d.exponent, 10)
	if d.negative {
		return "-" + text
	}
	return text
}

// count gives a whole number that is not negative, up to math.MaxInt32.
func (d decimal) count() int {
	// A number out of range comes back as infinity, which min then lowers.
	n, _ := strconv.ParseFloat(d.String(), 64)
	return int(min(max(n, 0), math.MaxInt32))
}
