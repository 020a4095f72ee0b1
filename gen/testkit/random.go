package testkit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode/utf16"
)

var (
	oddNumbers = strings.Fields(`0 -0 -0.0 0e0 1 -1 1.0 1E0 10e-1 0.5 0.1 0.30000000000000004 1.5 100 1e2 1e+2
		0.000001 0.0000001 1e-7 1e20 1e21 1e22 1e23 123456789012345678901234567890 2147483647 2147483648 4294967296
		9007199254740991 9007199254740992 9007199254740993 -9007199254740993 9223372036854775807 9223372036854775808
		-9223372036854775808 -9223372036854775809 18446744073709551616 1.7976931348623157e308 2.2250738585072014e-308
		5e-324 2.4703282292062327e-324 1e-400 0.99999999999999999999 1.00000000000000011102230246251565404236316680908203125`)

	oddNames = strings.Fields(`"" "0" "1" "2" "10" "01" "-1" "-0" "1.0" "1e3" "\u0031" "4294967294" "4294967295"
		"4294967296" "99999999999999999999" "a" "A" "b" "id" "ID" "type" "__proto__" "constructor" "toJSON" "a/b" "~0"`)

	oddCharacters = []string{
		`\"`, `\\`, `\/`, `\b`, `\f`, `\n`, `\r`, `\t`, `\u0000`, `\u001f`, `\u000A`, `\u0022`, `\\u0041`, " ", "/", "<", ">",
		"&", "'", "\x7f", "\u0080", "\u00a0", "é", "e\u0301", "語", "\u2028", "\u2029", "\ufeff", "\ufffd", "\uffff", "😀",
		"\U0010ffff", `\ud83d`, `\ude00`, `\uD800`, `\uDBFF`, `\uDFFF`, `\ud83d\ude00`,
	}
)

// RandomJSON writes JSON documents that favour what parsers and writers get
// wrong: odd numbers and spellings, escapes, lone surrogates, names that look
// like array indexes, and white space. Every document is well-formed UTF-8,
// repeats no member name, and holds no number beyond a double's range.
type RandomJSON struct{ random *rand.Rand }

// NewRandomJSON returns a writer whose documents depend only on seed.
func NewRandomJSON(seed uint64) *RandomJSON {
	return &RandomJSON{rand.New(rand.NewPCG(seed, 0))}
}

// Document returns the next document. Its root may be of any type.
func (r *RandomJSON) Document() []byte {
	root := r.value(4)
	if r.oneIn(2) {
		return root.compact()
	}
	return root.appendJSON(nil, func() string { return pick(r.random, []string{"", "", "", " ", "\t", "\n  ", "\r\n"}) })
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func (r *RandomJSON) oneIn(n int) bool { return r.random.IntN(n) == 0 }

func (r *RandomJSON) value(depth int) *node {
	switch {
	case r.random.IntN(5) < depth:
		return r.container(depth)
	case r.oneIn(5):
		return scalar(pick(r.random, []string{"null", "true", "false"}))
	case r.oneIn(2):
		return scalar(r.number())
	}
	return scalar(r.text())
}

func (r *RandomJSON) container(depth int) *node {
	n := &node{kind: '{'}
	if r.oneIn(3) {
		n.kind = '['
	}
	size := r.random.IntN(6)
	if r.oneIn(50) { // wide enough to leave a fast path for small containers
		size, depth = r.random.IntN(80), 1
	}
	for range size {
		child := r.value(depth - 1)
		if child.name = r.name(); n.kind == '[' || !n.has(child.name) {
			n.children = append(n.children, child)
		}
	}
	return n
}

func (r *RandomJSON) name() string {
	switch r.random.IntN(4) {
	case 0:
		return pick(r.random, oddNames)
	case 1:
		return fmt.Sprintf(`"%d"`, r.random.IntN(30))
	}
	return r.text()
}

func (r *RandomJSON) number() string {
	for {
		literal := r.anyNumber()
		if value, err := strconv.ParseFloat(literal, 64); err == nil && !math.IsNaN(value) && !math.IsInf(value, 0) {
			return literal
		}
	}
}

func (r *RandomJSON) anyNumber() string {
	switch r.random.IntN(5) {
	case 0:
		return pick(r.random, oddNumbers)
	case 1:
		return strconv.Itoa(r.random.IntN(2000) - 1000)
	case 2:
		return strconv.FormatFloat(math.Float64frombits(r.random.Uint64()), pick(r.random, []byte("eEg")), -1, 64)
	}
	literal := pick(r.random, []string{"", "-"}) + strconv.FormatUint(r.random.Uint64()>>r.random.IntN(65), 10)
	if r.oneIn(2) {
		literal += fmt.Sprintf(".%0*d", r.random.IntN(10), r.random.Uint64()>>r.random.IntN(65)) + strings.Repeat("0", r.random.IntN(2))
	}
	if r.oneIn(3) {
		literal += pick(r.random, []string{"e", "E", "e+", "e-", "E-0"}) + strconv.Itoa(r.random.IntN(pick(r.random, []int{25, 330})))
	}
	return literal
}

// text returns a string literal. Some are long and mostly plain, so that the
// odd character falls at every offset of a scanner that reads several at once.
func (r *RandomJSON) text() string {
	length, oddOneIn := r.random.IntN(8), 2
	if r.oneIn(6) {
		length, oddOneIn = r.random.IntN(100), 30
	}
	literal := []byte{'"'}
	for range length {
		if r.oneIn(oddOneIn) {
			literal = append(literal, r.oddCharacter()...)
		} else {
			literal = append(literal, byte('a'+r.random.IntN(26)))
		}
	}
	return string(append(literal, '"'))
}

func (r *RandomJSON) oddCharacter() string {
	switch r.random.IntN(6) {
	case 0:
		return fmt.Sprintf(pick(r.random, []string{`\u%04x`, `\u%04X`}), r.random.IntN(0x10000)>>r.random.IntN(12))
	case 1:
		if c := 0x80 + r.random.Int32N(0x20000); !utf16.IsSurrogate(c) {
			return string(c)
		}
	}
	return pick(r.random, oddCharacters)
}
