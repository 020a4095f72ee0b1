package quirk

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// How deep a value lies in an envelope.
const (
	envelopeDepth = iota
	payloadDepth
)

// Write returns d as a writer with these quirks spells it.
func (s Set) Write(d *jsonrt.Doc) []byte {
	return s.escape(s.appendValue(nil, d, d.Root(), envelopeDepth))
}

func (s Set) appendValue(out []byte, d *jsonrt.Doc, v *jsonrt.Value, depth int) []byte {
	switch {
	case v.Is(jsonrt.KindObject):
		out = append(out, '{')
		for i, member := range s.members(d, v, depth) {
			if i > 0 {
				out = s.appendSeparator(out, ',')
			}
			out, _ = jsonrt.AppendQuoted(out, d.Name(member)) // the parser has vetted the name
			out = s.appendValue(s.appendSeparator(out, ':'), d, member.Value(), depth+1)
		}
		return append(out, '}')
	case v.Is(jsonrt.KindArray):
		out = append(out, '[')
		for item := v.FirstItem(); item != v.Next(); item = item.Next() {
			if item != v.FirstItem() {
				out = s.appendSeparator(out, ',')
			}
			out = s.appendValue(out, d, item, depth+1)
		}
		return append(out, ']')
	case v.Is(jsonrt.KindNumber):
		return append(out, s.number(d, v)...)
	}
	out, _ = d.AppendStringify(out, v) // only a number can fail
	return out
}

func (s Set) appendSeparator(out []byte, separator byte) []byte {
	if s.Has(AddsSpaces) {
		return append(out, separator, ' ')
	}
	return append(out, separator)
}

func (s Set) members(d *jsonrt.Doc, object *jsonrt.Value, depth int) (members []*jsonrt.Value) {
	dropsNulls := s.Has(DropsAllNulls) ||
		s.Has(DropsPayloadNulls) && depth >= payloadDepth ||
		s.Has(DropsContentNull) && depth == payloadDepth ||
		s.Has(DropsNullRecipient) && depth == envelopeDepth
	for m := object.FirstMember(); m != object.Next(); m = m.Next() {
		if !dropsNulls || !m.Value().Is(jsonrt.KindNull) {
			members = append(members, m)
		}
	}
	sorts := s.Has(SortsAll) ||
		s.Has(SortsPayload) && depth >= payloadDepth ||
		s.Has(SortsContent) && depth > payloadDepth ||
		s.Has(SortsPayloadTop) && depth == payloadDepth
	if sorts {
		slices.SortFunc(members, func(a, b *jsonrt.Value) int { return cmp.Compare(d.Name(a), d.Name(b)) })
	}
	if !s.Has(LeavesIndexes) {
		slices.SortStableFunc(members, func(a, b *jsonrt.Value) int { return cmp.Compare(rank(d.Name(a)), rank(d.Name(b))) })
	}
	return members
}

// rank puts array indexes first, ascending.
func rank(name string) uint64 {
	if index, err := strconv.ParseUint(name, 10, 32); err == nil && strconv.FormatUint(index, 10) == name {
		return index
	}
	return math.MaxUint32
}

func (s Set) number(d *jsonrt.Doc, v *jsonrt.Value) string {
	shortest, err := d.AppendStringify(nil, v)
	if err != nil || s.Has(KeepsNumbers) {
		return d.Source(v)
	}
	digits, exponent, scaled := strings.Cut(string(shortest), "e")
	switch {
	case scaled && s.Has(PadsExponent):
		return fmt.Sprintf("%se%s%02s", digits, exponent[:1], exponent[1:])
	case !scaled && s.Has(WritesPointZero) && !strings.Contains(digits, "."):
		return digits + ".0"
	}
	return string(shortest)
}

// surrogateEscape also matches an escaped backslash, so as not to start inside one.
var surrogateEscape = regexp.MustCompile(`\\\\|\\ud[89a-f]..`)

// escape works on the whole text, because these characters stand only in strings.
func (s Set) escape(text []byte) []byte {
	if s.Has(ReplacesSurrogates) {
		text = surrogateEscape.ReplaceAllFunc(text, func(match []byte) []byte {
			if match[1] == 'u' {
				return []byte(string(utf8.RuneError))
			}
			return match
		})
	}
	out := make([]byte, 0, len(text))
	for _, r := range string(text) {
		switch {
		case s.Has(EscapesSlash) && r == '/':
			out = append(out, `\/`...)
		case s.Has(EscapesHTML) && (r == '<' || r == '>' || r == '&'),
			s.Has(EscapesSeparators) && (r == '\u2028' || r == '\u2029'),
			s.Has(EscapesNonASCII) && r > '~':
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// ASCII returns JSON text with every other character escaped.
func ASCII(text []byte) []byte { return EscapesNonASCII.escape(text) }
