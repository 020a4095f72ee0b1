// Package pattern compiles ECMA-262 regular expressions to Go.
//
// Each pattern gets the cheapest engine that is exact for it: calls into
// package strings, a deterministic automaton in constant tables, a linear-time
// simulation, or bounded backtracking.
package pattern

import (
	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/backtrack"
	"github.com/amfkit/amfkit/gen/jsonrt/regex/nfa"
	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
)

// Pattern is a compiled pattern. It is safe for concurrent use.
type Pattern struct {
	source string

	// Either a string must pass all the conditions, or the runtime package
	// named by engine compiles the source, to the same effect as match.
	conditions []condition
	engine     string
	match      func(string) (bool, error)
}

// Check says what is wrong with a pattern. If it finds nothing, Compile succeeds.
func Check(source string) error {
	_, err := syntax.Parse(source)
	return err
}

// Compile parses a pattern and chooses its engine.
func Compile(source string) (*Pattern, error) {
	re, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	if conditions, ok := plan(re.Root); ok {
		return &Pattern{source: source, conditions: conditions}, nil
	}
	if _, err := nfa.Compile(re); err == nil {
		return &Pattern{source: source, engine: "nfa", match: nfa.Lazy(source)}, nil
	}
	return &Pattern{source: source, engine: "backtrack", match: backtrack.Lazy(source)}, nil
}

// Match reports whether the pattern matches anywhere in s, as its Code would.
// An error means that backtracking was given up.
func (p *Pattern) Match(s string) (bool, error) {
	if p.engine != "" {
		return p.match(s)
	}
	for _, c := range p.conditions {
		if c.holds(s) == c.negated {
			return false, nil
		}
	}
	return true, nil
}

// Code returns an expression of type func(string) (bool, error), to be evaluated
// once. runtimePath is the import path of jsonrt.
func (p *Pattern) Code(runtimePath string) jen.Code {
	engines := runtimePath + "/regex/"
	if p.engine != "" {
		return jen.Qual(engines+p.engine, "Lazy").Call(jen.Lit(p.source))
	}
	verdict := jen.True()
	for i, c := range p.conditions {
		if i == 0 {
			verdict = jen.Null()
		} else {
			verdict.Op("&&").Line()
		}
		if c.negated {
			verdict.Op("!")
		}
		verdict.Add(c.code(engines + "dfa"))
	}
	return jen.Func().Params(subject().String()).Params(jen.Bool(), jen.Error()).Block(jen.Return(verdict, jen.Nil()))
}

func subject() *jen.Statement { return jen.Id("s") }
