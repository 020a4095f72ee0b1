package jsonrt

import (
	"math"
	"strconv"
	"unsafe"
)

// maxExactPower is the highest power of ten that a float64 holds exactly.
const maxExactPower = 22

var powersOfTen = [maxExactPower + 1]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// fixedPoint reads an unsigned number with no exponent as digits / 10^places.
// It gives up on those that are too long for that.
func fixedPoint(text string) (digits uint64, places int, ok bool) {
	for i := 0; i < len(text); i++ {
		switch digit := text[i] - '0'; {
		case digit < 10 && digits < 1e18:
			digits = digits*10 + uint64(digit)
		case text[i] == '.':
			places = len(text) - i - 1
			for ; i+8 < len(text) && digits < 1e10; i += 8 {
				w := wordAt(unsafe.Pointer(unsafe.StringData(text)), i+1) ^ '0'*eachByte
				if nonDigits(w) != 0 {
					break
				}
				digits = digits*1e8 + eightDigits(w)
			}
		default:
			return 0, 0, false
		}
	}
	return digits, places, places <= maxExactPower
}

// eightDigits joins the digit values in the bytes of w: pairs, then fours, then all.
func eightDigits(w uint64) uint64 {
	w = (w*10 + w>>8) & 0x00ff00ff00ff00ff
	w = (w*100 + w>>16) & 0x0000ffff0000ffff
	return (w*10000 + w>>32) & 0xffffffff
}

func unsigned(text string) string {
	if text[0] == '-' {
		return text[1:]
	}
	return text
}

// parseFloat returns the nearest float64, which is infinite beyond the range.
func parseFloat(text string) float64 {
	if digits, places, ok := fixedPoint(unsigned(text)); ok && digits < 1<<53 {
		f := float64(int64(digits)) / powersOfTen[places]
		if text[0] == '-' {
			return -f
		}
		return f
	}
	// strconv misreads numbers whose thousands of digits offset their exponent.
	const significant = 780
	if len(text) > significant {
		x := parseDecimal(text)
		digits := x.head + x.tail
		if len(digits) > significant {
			digits = digits[:significant] + "1"
		}
		text = text[:len(text)-len(unsigned(text))] + "0." + digits + "0e" + strconv.FormatInt(x.exponent, 10)
	}
	f, _ := strconv.ParseFloat(text, 64)
	return f
}

// appendFloat writes a finite number as ECMAScript does.
func appendFloat(dst []byte, f float64) []byte {
	size := math.Abs(f)
	if size < 1<<53 && f == float64(int64(f)) {
		return strconv.AppendInt(dst, int64(f), 10)
	}
	// A price or a ratio has few decimals, and up to 15 digits are always shortest.
	if millionths := int64(size*1e6 + 0.5); size < 1e9 && float64(millionths)/1e6 == size {
		if f < 0 {
			dst = append(dst, '-')
		}
		dst = append(strconv.AppendInt(dst, millionths/1e6, 10), '.')
		for rest := millionths % 1e6; rest > 0; rest = rest % 1e5 * 10 {
			dst = append(dst, '0'+byte(rest/1e5))
		}
		return dst
	}
	if size >= 1e-6 && size < 1e21 {
		return strconv.AppendFloat(dst, f, 'f', -1, 64)
	}
	dst = strconv.AppendFloat(dst, f, 'e', -1, 64)
	if n := len(dst); string(dst[n-4:n-1]) == "e-0" {
		dst = append(dst[:n-2], dst[n-1])
	}
	return dst
}

// isShortest tells whether text is what appendFloat gives for its value.
func isShortest(text string) bool {
	if digits, places, ok := fixedPoint(unsigned(text)); ok && places > 0 {
		f := float64(int64(digits)) / powersOfTen[places]
		switch {
		case digits%10 == 0:
			return false
		case digits < 1e15:
			return f >= 1e-6
		case f > 2e-6 && provenShortest(digits, places, f):
			return true
		}
	}
	f := parseFloat(text)
	var buffer [32]byte
	return !math.IsInf(f, 0) && string(appendFloat(buffer[:0], f)) == text
}

var powersOfFive = func() (powers [maxExactPower + 1]int64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = 5 * powers[i-1]
	}
	return powers
}()

// provenShortest tells, without formatting, that digits / 10^places is the
// shortest and closest spelling of its float64, given one within two steps of
// that. It is false for ties and other rare cases too.
func provenShortest(digits uint64, places int, near float64) bool {
	const hidden = 1 << 52
	raw := math.Float64bits(near)
	fraction := raw & (hidden - 1)
	shift := 1075 - int(raw>>52) - places
	if shift < 0 || shift > 56 || fraction < 4 || fraction > hidden-4 {
		return false
	}
	// In units of 2^-shift / 10^places, neighbouring floats are 5^places apart and
	// neighbouring decimals 2^shift. The gap is small, so wrapping does no harm.
	floatStep, decimalStep := powersOfFive[places], int64(1)<<shift
	gap := int64(digits<<shift - (hidden|fraction)*uint64(floatStep))
	for 2*gap > floatStep {
		gap -= floatStep
	}
	for 2*gap < -floatStep {
		gap += floatStep
	}
	last := int64(digits % 10)
	closest := 2*max(gap, -gap) < decimalStep
	shorterBelow := 2*(last*decimalStep-gap) <= floatStep
	shorterAbove := 2*((10-last)*decimalStep+gap) <= floatStep
	return closest && !shorterBelow && !shorterAbove
}
