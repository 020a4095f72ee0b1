// Package names makes Go identifiers out of the text in schemas.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var commonInitialisms = strings.Fields(`ACL AMF API ARN ASCII AWS CIDR CLI CORS CPU CSS CSV DB DNS EOF GID GPU GUID HTML HTTP
	HTTPS ID IP JSON JSONRPC JWT MCP OS RAM RPC SDK SMTP SQL SSH SSL TCP TLS TTL UDP UI UID URI URL USDC UTF8 UUID VM XML YAML`)

// Speller turns text into exported identifiers.
type Speller struct{ initialisms map[string]string }

// NewSpeller returns a Speller that also knows the given initialisms, as spelt.
func NewSpeller(initialisms []string) *Speller {
	s := &Speller{initialisms: map[string]string{}}
	for _, word := range commonInitialisms {
		s.initialisms[strings.ToLower(word)] = word
	}
	for _, word := range initialisms {
		s.initialisms[strings.ToLower(word)] = word
	}
	return s
}

// Words joins the words of text in camel case, and drops its punctuation.
// The result may be empty, or begin with a digit.
func (s *Speller) Words(text string) string {
	var out strings.Builder
	shouting := text == strings.ToUpper(text) && strings.ContainsAny(text, "_ ")
	for _, word := range Split(text) {
		if shouting {
			word = strings.ToLower(word)
		}
		out.WriteString(After(out.String(), s.word(word)))
	}
	return out.String()
}

// After returns words in the form in which they can follow name: 1.2 is not 12.
func After(name, words string) string {
	if last, _ := utf8.DecodeLastRuneInString(name); unicode.IsDigit(last) && unicode.IsDigit(firstRune(words)) {
		return "_" + words
	}
	return words
}

func (s *Speller) word(word string) string {
	lower := strings.ToLower(word)
	if initialism, ok := s.initialisms[lower]; ok {
		return initialism
	}
	if singular, plural := strings.CutSuffix(lower, "s"); plural && s.initialisms[singular] != "" {
		return s.initialisms[singular] + "s"
	}
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

// WordsAndSymbols is [Speller.Words] with the punctuation spelt out, for text
// that is nothing else or that it alone tells from other text.
func (s *Speller) WordsAndSymbols(text string) string {
	if name, ok := operators[text]; ok {
		return name
	}
	var spelt strings.Builder
	for i, r := range text {
		switch {
		case isWordRune(r):
			spelt.WriteRune(r)
		case i == 0 && r == '-' && unicode.IsDigit(firstRune(text[1:])):
			spelt.WriteString("Minus ")
		default:
			spelt.WriteString(" " + symbolName(r) + " ")
		}
	}
	return s.Words(spelt.String())
}

// Exported makes words into an exported identifier.
func Exported(words string) string {
	if first, size := utf8.DecodeRuneInString(words); unicode.IsUpper(unicode.ToUpper(first)) {
		return string(unicode.ToUpper(first)) + words[size:]
	}
	return "X" + words
}

// Split cuts text at punctuation and where camel case starts a word. It composes
// accents, since Go allows no combining mark in a name.
func Split(text string) (words []string) {
	for _, run := range strings.FieldsFunc(norm.NFC.String(text), func(r rune) bool { return !isWordRune(r) }) {
		runes, start := []rune(run), 0
		for i := 1; i < len(runes); i++ {
			// The P in HTTPProxy starts a word, but not the L in URLs.
			endsCapitals := i+1 < len(runes) && unicode.IsLower(runes[i+1]) &&
				(runes[i+1] != 's' || i+2 < len(runes) && unicode.IsLower(runes[i+2]))
			if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || endsCapitals) {
				words, start = append(words, string(runes[start:i])), i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}
