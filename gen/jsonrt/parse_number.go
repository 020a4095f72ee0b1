package jsonrt

import (
	"math/bits"
	"unsafe"
)

const (
	// exactDigits is how many digits always survive a trip through a float64.
	exactDigits = 15
	// maxExponentDigits keeps exponents, and sums of them, inside an int64.
	maxExponentDigits = 18
)

// scanNumber reads the number at start into token.
func scanNumber(base unsafe.Pointer, start int, token *Value) (end int, cause string) {
	first := start
	if byteAt(base, first) == '-' {
		first++
	}
	i := skipDigits(base, first)
	if i == first {
		return i, "a digit must follow the minus sign"
	}
	var found flags
	if byteAt(base, first) == '0' {
		if i > first+1 {
			return first, "a number cannot have a leading zero"
		}
		if first > start {
			found = flagReview
		}
	}
	if i-first > exactDigits {
		found = flagReview
	}
	kind, decided := KindInteger, true
	if byteAt(base, i) == '.' {
		point := i
		if i = skipDigits(base, i+1); i == point+1 {
			return i, "a digit must follow the decimal point"
		}
		kind, found, decided = KindFraction, flagNotPlain|flagReview, byteAt(base, i-1) != '0'
		// Few digits are always the shortest, but below a millionth they take an exponent.
		const zeroPointZeros = '0'*eachByte ^ ('0'^'.')<<8
		if decided && i-first <= exactDigits+1 && wordAt(base, first) != zeroPointZeros {
			found = flagNotPlain
		}
	}
	if byteAt(base, i)|0x20 == 'e' {
		if i, cause = scanExponent(base, i+1); cause != "" {
			return i, cause
		}
		kind, found, decided = KindFraction, flagNotPlain|flagReview, false
	}
	if !decided && parseDecimal(unsafe.String((*byte)(unsafe.Add(base, start)), i-start)).isInteger() {
		kind = KindInteger
	}
	token.set(start, i, 1, kind, found)
	return i, ""
}

func scanExponent(base unsafe.Pointer, i int) (end int, cause string) {
	if c := byteAt(base, i); c == '+' || c == '-' {
		i++
	}
	if end = skipDigits(base, i); end == i {
		return i, "an exponent needs a digit"
	}
	for byteAt(base, i) == '0' {
		i++
	}
	if end-i > maxExponentDigits {
		return i, "the exponent is above the limit of 18 digits"
	}
	return end, ""
}

func skipDigits(base unsafe.Pointer, i int) int {
	for ; ; i += 8 {
		if found := nonDigits(wordAt(base, i) ^ '0'*eachByte); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
}

// nonDigits has the high bit set in the first byte of w that is above 9.
func nonDigits(w uint64) uint64 { return ((w + 0x76*eachByte) | w) & highBits }
