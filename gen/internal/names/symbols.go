package names

import "fmt"

var operators = map[string]string{
	"": "Empty", "<": "Less", "<=": "LessOrEqual", ">": "Greater", ">=": "GreaterOrEqual",
	"=": "Equal", "==": "DoubleEqual", "===": "TripleEqual", "!=": "NotEqual", "!==": "NotDoubleEqual",
	"&&": "And", "||": "Or", "!": "Not", "-": "Minus",
}

var symbols = map[rune]string{
	' ': "Space", '!': "Bang", '"': "Quote", '#': "Hash", '$': "Dollar", '%': "Percent", '&': "Ampersand",
	'\'': "Apostrophe", '(': "LeftParen", ')': "RightParen", '*': "Star", '+': "Plus", ',': "Comma", '-': "Dash",
	'.': "Dot", '/': "Slash", ':': "Colon", ';': "Semicolon", '<': "Less", '=': "Equal", '>': "Greater",
	'?': "Question", '@': "At", '[': "LeftBracket", '\\': "Backslash", ']': "RightBracket", '^': "Caret",
	'_': "Underscore", '`': "Backtick", '{': "LeftBrace", '|': "Pipe", '}': "RightBrace", '~': "Tilde",
	'\t': "Tab", '\n': "Newline", '\r': "Return",
}

func symbolName(r rune) string {
	if name, ok := symbols[r]; ok {
		return name
	}
	return fmt.Sprintf("u%04x", r)
}
