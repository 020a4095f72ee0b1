package jsonrt

import (
	"cmp"
	"math/big"
	"math/bits"
)

// decimal is a JSON number as ±0.DIGITS × 10^exponent. It refers to the digits
// where they are written, so no operation costs more than reading the text.
type decimal struct {
	// The digits are head followed by tail, with no zero at either end.
	head, tail string
	exponent   int64
	sign       int
}

func parseDecimal(text string) decimal {
	x := decimal{sign: 1}
	if text[0] == '-' {
		x.sign, text = -1, text[1:]
	}
	x.head, text = cutDigits(text)
	if text != "" && text[0] == '.' {
		x.tail, text = cutDigits(text[1:])
	}
	if text != "" {
		x.exponent = parseExponent(text[1:])
	}
	if x.head == "0" {
		x.head = ""
		for x.tail != "" && x.tail[0] == '0' {
			x.tail = x.tail[1:]
			x.exponent--
		}
	}
	x.exponent += int64(len(x.head))
	if x.tail = trimZeros(x.tail); x.tail == "" {
		x.head = trimZeros(x.head)
	}
	if x.length() == 0 {
		return decimal{}
	}
	return x
}

func cutDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && text[i]-'0' < 10 {
		i++
	}
	return text[:i], text[i:]
}

func trimZeros(digits string) string {
	for digits != "" && digits[len(digits)-1] == '0' {
		digits = digits[:len(digits)-1]
	}
	return digits
}

func parseExponent(text string) (exponent int64) {
	for i := range len(text) {
		if digit := text[i] - '0'; digit < 10 {
			exponent = min(exponent, 2e17)*10 + int64(digit)
		}
	}
	if text[0] == '-' {
		return -exponent
	}
	return exponent
}

func (x decimal) length() int { return len(x.head) + len(x.tail) }

// digit returns the digit at i, counting from the first; past the last it is 0.
func (x decimal) digit(i int) uint64 {
	switch {
	case i < len(x.head):
		return uint64(x.head[i] - '0')
	case i < x.length():
		return uint64(x.tail[i-len(x.head)] - '0')
	}
	return 0
}

// scale is the power of ten that the digits, read as an integer, are multiplied by.
func (x decimal) scale() int64 { return x.exponent - int64(x.length()) }

func (x decimal) isInteger() bool { return x.scale() >= 0 }

func (x decimal) compare(y decimal) int {
	if x.sign != y.sign {
		return cmp.Compare(x.sign, y.sign)
	}
	order := cmp.Compare(x.exponent, y.exponent)
	for i := 0; order == 0 && i < min(x.length(), y.length()); i++ {
		order = cmp.Compare(x.digit(i), y.digit(i))
	}
	return x.sign * cmp.Or(order, cmp.Compare(x.length(), y.length()))
}

// leading reads the first n digits as an integer; ok is false if it overflows.
func (x decimal) leading(n int64) (value uint64, ok bool) {
	for i := range n {
		high, low := bits.Mul64(value, 10)
		sum, carry := bits.Add64(low, x.digit(int(i)), 0)
		if high|carry != 0 {
			return 0, false
		}
		value = sum
	}
	return value, true
}

func (x decimal) isMultipleOf(divisor decimal) bool {
	if x.sign == 0 {
		return true
	}
	zeros := x.scale() - divisor.scale()
	if zeros < 0 {
		return false
	}
	// More zeros than the divisor has factors of 2 or 5 change nothing.
	digits := x.length() + int(min(zeros, 4*int64(divisor.length())))
	if divisor.length() <= 18 {
		modulus, _ := divisor.leading(int64(divisor.length()))
		var remainder uint64
		for i := range digits {
			remainder = (remainder*10 + x.digit(i)) % modulus
		}
		return remainder == 0
	}
	modulus, _ := new(big.Int).SetString(divisor.head+divisor.tail, 10)
	remainder, ten, digit := new(big.Int), big.NewInt(10), new(big.Int)
	for i := range digits {
		remainder.Mul(remainder, ten).Add(remainder, digit.SetUint64(x.digit(i))).Mod(remainder, modulus)
	}
	return remainder.Sign() == 0
}
