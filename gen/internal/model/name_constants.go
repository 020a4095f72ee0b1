package model

import (
	"cmp"
	"strings"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/names"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func (b *builder) nameConstants(decl *Decl, scope *names.Scope) {
	spellings, others := map[string]int{}, map[string]bool{}
	for _, constant := range decl.Constants {
		spellings[b.constantWords(constant)]++
		others[constant.Value.JSON] = constant.Value.Kind != jsonrt.KindString
	}
	for i := range decl.Constants {
		constant := &decl.Constants[i]
		words, text := b.constantWords(*constant), cmp.Or(constant.Value.Text, constant.Value.JSON)
		if spellings[words] > 1 {
			words = b.WordsAndSymbols(text)
		}
		words = names.After(decl.Name, words)
		candidates := []string{decl.Name + words}
		switch {
		case constant.given != "":
			given := names.Exported(constant.given)
			candidates = []string{given, decl.Name + given}
		case constant.Value.Kind == jsonrt.KindString && others[text]:
			candidates = []string{decl.Name + words + "String"}
		case spellings[words] > 1 && text == strings.ToLower(text):
			candidates = append(candidates, decl.Name+words+"Lower")
		case spellings[words] > 1:
			candidates = append(candidates, decl.Name+words+"Capital")
		}
		constant.Name = scope.Claim(append(candidates, decl.Name+words+"Value")...)
	}
}

func (b *builder) constantWords(constant Constant) string {
	const maxRunes = 48
	value := constant.Value
	words := b.wordsOrSymbols(value.Text)
	if value.Kind != jsonrt.KindString {
		words = cmp.Or(b.shortTitle(&load.Schema{Title: constant.title}), b.wordsOrSymbols(strings.Replace(value.JSON, "-", "Minus ", 1)))
	}
	runes := []rune(words)
	return string(runes[:min(len(runes), maxRunes)])
}
