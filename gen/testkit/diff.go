package testkit

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// DiffJSON returns "" if two texts hold equal JSON values, and otherwise
// describes their first difference. Text that is not JSON, or that repeats a
// member name, equals nothing.
//
// Member order and spelling do not count. Lone surrogates differ from each
// other and from U+FFFD. Numbers are equal if their exact values are, or, unless
// both are written as integers, if they give the same finite double.
func DiffJSON(want, got []byte) string {
	wantTree, err := parseTree(want)
	if err != nil {
		return "the wanted text is malformed: " + err.Error()
	}
	gotTree, err := parseTree(got)
	if err != nil {
		return "the text is malformed: " + err.Error()
	}
	return diffNodes("", wantTree, gotTree)
}

func diffNodes(at jsontext.Pointer, want, got *node) string {
	switch {
	case want.kind != got.kind:
	case want.kind == '{':
		return diffMembers(at, want, got)
	case want.kind == '[':
		return diffItems(at, want, got)
	case want.literal == got.literal,
		want.kind == '"' && unquote(want.literal) == unquote(got.literal),
		want.kind == '0' && equalNumbers(want.literal, got.literal):
		return ""
	}
	return fmt.Sprintf("at %q: got %.80s, want %.80s", at, got.compact(), want.compact())
}

func diffMembers(at jsontext.Pointer, want, got *node) string {
	wantMembers, gotMembers := want.members(), got.members()
	for _, member := range want.children {
		name := unquote(member.name)
		if gotMembers[name] == nil {
			return fmt.Sprintf("at %q: the member %s is missing", at, member.name)
		}
		if diff := diffNodes(at.AppendToken(name), member, gotMembers[name]); diff != "" {
			return diff
		}
	}
	for _, member := range got.children {
		if wantMembers[unquote(member.name)] == nil {
			return fmt.Sprintf("at %q: the member %s is extra", at, member.name)
		}
	}
	return ""
}

func diffItems(at jsontext.Pointer, want, got *node) string {
	if len(got.children) != len(want.children) {
		return fmt.Sprintf("at %q: got %d items, want %d", at, len(got.children), len(want.children))
	}
	for i, item := range want.children {
		if diff := diffNodes(at.AppendToken(strconv.Itoa(i)), item, got.children[i]); diff != "" {
			return diff
		}
	}
	return ""
}

func equalNumbers(a, b string) bool {
	if normalNumber(a) == normalNumber(b) {
		return true
	}
	if !strings.ContainsAny(a+b, ".eE") {
		return false
	}
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return errX == nil && errY == nil && x == y
}

// normalNumber gives one spelling for each value, without expanding exponents.
func normalNumber(literal string) string {
	mantissa, exponentText, _ := strings.Cut(strings.ToLower(literal), "e")
	unsigned, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(unsigned, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return "0"
	}
	exponent := big.NewInt(int64(len(digits) - len(fraction)))
	if written, ok := new(big.Int).SetString(exponentText, 10); ok {
		exponent.Add(exponent, written)
	}
	return fmt.Sprint(negative, " ", strings.TrimRight(digits, "0"), " ", exponent)
}
