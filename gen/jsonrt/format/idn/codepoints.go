package idn

import (
	"slices"
	"unicode"
)

// allowed applies those rules of RFC 5892 to label[i] that package idna does
// not, because it follows the laxer UTS #46.
func allowed(label []rune, i int) bool {
	var before, after rune
	if i > 0 {
		before = label[i-1]
	}
	if i+1 < len(label) {
		after = label[i+1]
	}
	switch r := label[i]; {
	case r == 0x200C, r == 0x200D: // joiners, which package idna checks
		return true
	case r == 0x00B7: // middle dot
		return before == 'l' && after == 'l'
	case r == 0x0375: // keraia
		return unicode.Is(unicode.Greek, after)
	case r == 0x05F3, r == 0x05F4: // geresh, gershayim
		return unicode.Is(unicode.Hebrew, before)
	case r == 0x30FB: // katakana middle dot
		return slices.ContainsFunc(label, isJapanese)
	case isArabicDigit(r):
		return !slices.ContainsFunc(label, isExtendedArabicDigit)
	case r == '-', r == 0x06FD, r == 0x06FE, r == 0x0F0B, r == 0x3007: // exceptions of section 2.6
		return true
	default:
		return unicode.In(r, unicode.Ll, unicode.Lu, unicode.Lo, unicode.Lm, unicode.Nd, unicode.Mn, unicode.Mc) &&
			!unicode.Is(excluded, r)
	}
}

// excluded is the letters and marks that sections 2.4, 2.6 and 2.9 disallow.
var excluded = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x0640, Hi: 0x0640, Stride: 1}, // tatweel
		{Lo: 0x07FA, Hi: 0x07FA, Stride: 1}, // lajanyalan
		{Lo: 0x1100, Hi: 0x11FF, Stride: 1}, // old Hangul jamo
		{Lo: 0x20D0, Hi: 0x20FF, Stride: 1}, // marks for symbols
		{Lo: 0x302E, Hi: 0x302F, Stride: 1}, // Hangul tone marks
		{Lo: 0x3031, Hi: 0x3035, Stride: 1}, // vertical kana repeat marks
		{Lo: 0x303B, Hi: 0x303B, Stride: 1}, // vertical iteration mark
		{Lo: 0xA960, Hi: 0xA97F, Stride: 1}, // old Hangul jamo
		{Lo: 0xD7B0, Hi: 0xD7FF, Stride: 1}, // old Hangul jamo
	},
	R32: []unicode.Range32{{Lo: 0x1D100, Hi: 0x1D24F, Stride: 1}}, // musical notation
}

func isJapanese(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Han) }

func isArabicDigit(r rune) bool { return 0x0660 <= r && r <= 0x0669 }

func isExtendedArabicDigit(r rune) bool { return 0x06F0 <= r && r <= 0x06F9 }
