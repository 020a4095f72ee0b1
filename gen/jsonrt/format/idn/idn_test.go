package idn

import (
	"errors"
	"strings"
	"testing"
)

func TestHostname(t *testing.T) {
	for name, want := range map[string]error{
		"Bücher.Example":           nil,
		"XN--BCHER-KVA.example":    nil,
		"ü--a.ab--cd.example":      nil,
		"üa--b.example":            errHyphen,
		"xn--ü.example":            errPunycode,
		"xn--0.example":            errPunycode,
		"☃.example":                errCharacter,
		"xn--n3h.example":          errCharacter,
		"\xed\xa0\x80.example":     errCharacter,
		"bu\u0308cher.example":     errRules,
		"BÜCHER.example":           errRules,
		strings.Repeat("ü", 1<<20): errLength,
	} {
		if got := Hostname(name); !errors.Is(got, want) {
			t.Errorf("%.30q gives %v, want %v", name, got, want)
		}
	}
}
