package schema

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Both lie beyond the 309 digits and the exponents (-324 to 308) of doubles.
const (
	maxDigits   = 400
	maxExponent = 400
)

// shorten bounds the cost of a number: jsonschema expands each into a big.Rat,
// which is slow for 1e-1000000 and panics a little further on. The result has
// at most maxDigits+1 digits and an exponent within maxExponent. It is an
// integer if the literal is, and lies on the same side of any bound that a
// schema here states, so no verdict changes.
func shorten(literal string) json.Number {
	mantissa, exponentText, hasExponent := strings.Cut(strings.ToLower(literal), "e")
	if !hasExponent && len(literal) <= maxDigits {
		return json.Number(literal)
	}
	unsigned := strings.TrimPrefix(mantissa, "-")
	sign := mantissa[:len(mantissa)-len(unsigned)]
	whole, fraction, _ := strings.Cut(unsigned, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return "0"
	}
	// ParseInt gives 0 for no exponent and its limit for a huge one: both suit.
	exponent, _ := strconv.ParseInt(exponentText, 10, 32)
	exponent += int64(len(digits) - len(fraction))

	digits = strings.TrimRight(digits, "0")
	if len(digits) > maxDigits {
		digits = digits[:maxDigits] + "1" // stands for the non-zero rest
	}
	return json.Number(fmt.Sprintf("%s0.%se%d", sign, digits, max(-maxExponent, min(exponent, maxExponent))))
}
