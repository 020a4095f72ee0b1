package format

import "strings"

const (
	errOpenBrace cause = "a { is never closed"
	errVariable  cause = "a variable's name must be letters, digits, underscores and percent-escapes, with single dots between"
	errPrefix    cause = "the length after a colon must be from 1 to 9999"
)

// URITemplate checks a template of RFC 6570, of any level.
func URITemplate(s string) error {
	for {
		literal, rest, opened := strings.Cut(s, "{")
		if err := escapedText(literal, pathChars|otherMarks|international|privateUse); err != nil || !opened {
			return err
		}
		variables, rest, closed := strings.Cut(rest, "}")
		if !closed {
			return errOpenBrace
		}
		if variables != "" && strings.IndexByte("+#./;?&=,!@|", variables[0]) >= 0 {
			variables = variables[1:]
		}
		for variable := range strings.SplitSeq(variables, ",") {
			if err := templateVariable(variable); err != nil {
				return err
			}
		}
		s = rest
	}
}

func templateVariable(s string) error {
	name, length, hasLength := strings.Cut(s, ":")
	if !hasLength {
		name = strings.TrimSuffix(name, "*")
	} else if length == "" || length[0] == '0' || len(length) > 4 || span(length, isDigit) < len(length) {
		return errPrefix
	}
	for part := range strings.SplitSeq(name, ".") {
		if part == "" || span(part, isVariableByte) < len(part) {
			return errVariable
		}
	}
	return escapedText(name, hostChars)
}

func isVariableByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '%' }
