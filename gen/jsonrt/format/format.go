// Package format checks the string formats of JSON Schema.
//
// Each function returns nil, or an error whose text is the cause alone, to follow
// words such as `"xyz" is not a date-time: `. None allocates for a valid string
// or keeps it. Formats that need larger tables are in the subpackages.
package format

// cause is an error that can be a constant.
type cause string

func (c cause) Error() string { return string(c) }

func isDigit(c byte) bool { return c-'0' <= 9 }

func isLetter(c byte) bool { return (c|0x20)-'a' <= 'z'-'a' }

func isHex(c byte) bool { return hexDigits[c] == 1 }

// span returns the length of the longest prefix of s whose bytes pass the test.
func span(s string, test func(byte) bool) int {
	n := 0
	for n < len(s) && test(s[n]) {
		n++
	}
	return n
}

const errUUID cause = "it must be groups of 8, 4, 4, 4 and 12 hexadecimal digits, joined by hyphens"

// UUID checks the text form of RFC 4122, of any version.
func UUID(s string) error {
	if len(s) != 36 || s[8] != '-' || s[13] != '-' || s[18] != '-' || s[23] != '-' {
		return errUUID
	}
	// Counting by table has no branch for random digits to mispredict.
	digits := 0
	for i := range 36 {
		digits += int(hexDigits[s[i]])
	}
	if digits != 32 {
		return errUUID
	}
	return nil
}

var hexDigits = [256]uint8{
	'0': 1, '1': 1, '2': 1, '3': 1, '4': 1, '5': 1, '6': 1, '7': 1, '8': 1, '9': 1,
	'a': 1, 'b': 1, 'c': 1, 'd': 1, 'e': 1, 'f': 1, 'A': 1, 'B': 1, 'C': 1, 'D': 1, 'E': 1, 'F': 1,
}
