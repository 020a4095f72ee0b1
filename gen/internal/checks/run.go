package checks

import (
	"fmt"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

type (
	value = *jsonrt.Value
	check = jsonrt.Check
)

// Bind returns f as a function to call, which does what its generated code would.
func (f *Func) Bind() jsonrt.Check {
	if f == nil {
		return jsonrt.Accept
	}
	if f.bound != nil {
		return f.bound
	}
	steps := make([]check, len(f.Steps))
	body := func(d doc, v value) bool {
		for _, step := range steps {
			if !step(d, v) {
				return false
			}
		}
		return true
	}
	switch f.bound = body; {
	case f.Once && f.Marks:
		f.bound = func(d doc, v value) bool { return d.MarkOnce(v, body) }
	case f.Once:
		f.bound = func(d doc, v value) bool { return d.Once(v, body) }
	}
	for i, step := range f.Steps {
		steps[i] = step.bind()
	}
	return f.bound
}

func (c Call) bind() check { return c.Func.Bind() }

func (m Members) bind() check {
	type boundMember struct {
		NamedMember
		check check
	}
	named, required := map[string]boundMember{}, 0
	for _, member := range m.Named {
		named[member.Name] = boundMember{member, member.Check.Bind()}
		if member.Required {
			required++
		}
	}
	patterns, patternChecks := make([]*jsonrt.Pattern, len(m.Patterns)), make([]check, len(m.Patterns))
	for i, pattern := range m.Patterns {
		patterns[i], patternChecks[i] = pattern.Pattern.bind(), pattern.Check.Bind()
	}
	names, rest, missing := m.Names.Bind(), m.Rest.Bind(), jsonrt.Accept
	if m.Missing != nil {
		missing = m.Missing.bind()
	}
	return func(d doc, v value) bool {
		found := 0
		for member := v.FirstMember(); member != v.Next(); member = member.Next() {
			x, known := member.Value(), named[d.Name(member)]
			if known.Required {
				found++
			}
			ok, matched := names(d, member) && (!known.Declared || known.check(d, x)), known.Declared
			for i, pattern := range patterns {
				if ok && d.Matches(member, pattern) {
					ok, matched = patternChecks[i](d, x), true
				}
			}
			if !ok || !matched && !rest(d, x) {
				return false
			}
		}
		return found == required || missing(d, v)
	}
}

func (items Items) bind() check {
	checks := append(bindAll(items.Prefix), items.Rest.Bind())
	return func(d doc, v value) bool {
		for i, x := 0, v.FirstItem(); x != v.Next(); i, x = i+1, x.Next() {
			if !checks[min(i, len(checks)-1)](d, x) {
				return false
			}
		}
		return true
	}
}

func (s KindSwitch) bind() check {
	cases, otherwise := make([]check, len(s.Cases)), s.Default.bind()
	for i, c := range s.Cases {
		cases[i] = c.Step.bind()
	}
	return func(d doc, v value) bool {
		for i, c := range s.Cases {
			if v.Is(c.Kinds) {
				return cases[i](d, v)
			}
		}
		return otherwise(d, v)
	}
}

func (s TagSwitch) bind() check {
	cases, otherwise := map[string]check{}, s.Default.bind()
	for _, c := range s.Cases {
		step := c.Step.bind()
		for _, text := range c.Values {
			cases[text] = step
		}
	}
	return func(d doc, v value) bool {
		if step := cases[d.Tag(v, s.Name)]; step != nil {
			return step(d, v)
		}
		return otherwise(d, v)
	}
}

func (p *Pattern) bind() *jsonrt.Pattern {
	return &jsonrt.Pattern{Source: p.Source, Match: p.Compiled.Match}
}

func bindAll(funcs []*Func) []check {
	checks := make([]check, len(funcs))
	for i, f := range funcs {
		checks[i] = f.Bind()
	}
	return checks
}

func bindArgument(arg any) any {
	switch arg := arg.(type) {
	case Location:
		return string(arg)
	case *Func:
		return arg.Bind()
	case []*Func:
		return bindAll(arg)
	case *Enum:
		return &arg.Values
	case *Pattern:
		return arg.bind()
	case Format:
		return arg.Check
	}
	return arg
}

// bind has a case for each signature, since a call by reflection would cost
// many times what a keyword does.
func (k Keyword) bind() check {
	args := make([]any, len(k.Args))
	for i, arg := range k.Args {
		args[i] = bindArgument(arg)
	}
	switch method := k.method.(type) {
	case check:
		return method
	case func(doc, value, string) bool:
		return bind1(method, args)
	case func(doc, value, int) bool:
		return bind1(method, args)
	case func(doc, value, check) bool:
		return bind1(method, args)
	case func(doc, value, *jsonrt.Pattern) bool:
		return bind1(method, args)
	case func(doc, value, string, string) bool:
		return bind2(method, args)
	case func(doc, value, int, string) bool:
		return bind2(method, args)
	case func(doc, value, jsonrt.Kind, string) bool:
		return bind2(method, args)
	case func(doc, value, *jsonrt.Enum, string) bool:
		return bind2(method, args)
	case func(doc, value, *jsonrt.Pattern, string) bool:
		return bind2(method, args)
	case func(doc, value, check, string) bool:
		return bind2(method, args)
	case func(doc, value, string, check) bool:
		return bind2(method, args)
	case func(doc, value, string, func(string) error, string) bool:
		return bind3(method, args)
	case func(doc, value, check, check, check) bool:
		return bind3(method, args)
	case func(doc, value, jsonrt.Kind, check, check) bool:
		return bind3(method, args)
	case func(doc, value, ...string) bool:
		return bind1(func(d doc, v value, names []string) bool { return method(d, v, names...) }, args)
	case func(doc, value, string, ...string) bool:
		return bind2(func(d doc, v value, at string, names []string) bool { return method(d, v, at, names...) }, args)
	case func(doc, value, string, ...check) bool:
		return bind2(func(d doc, v value, at string, branches []check) bool { return method(d, v, at, branches...) }, args)
	case func(doc, value, string, string, ...string) bool:
		return bind3(func(d doc, v value, name, at string, names []string) bool { return method(d, v, name, at, names...) }, args)
	case func(doc, value, check, int, int, string) bool:
		at := args[3].(string)
		return bind3(func(d doc, v value, item check, least, most int) bool { return method(d, v, item, least, most, at) }, args)
	}
	panic(fmt.Sprintf("checks: no binding for %s", k.Method()))
}

func bind1[A any](method func(doc, value, A) bool, args []any) check {
	a := args[0].(A)
	return func(d doc, v value) bool { return method(d, v, a) }
}

func bind2[A, B any](method func(doc, value, A, B) bool, args []any) check {
	a, b := args[0].(A), args[1].(B)
	return func(d doc, v value) bool { return method(d, v, a, b) }
}

func bind3[A, B, C any](method func(doc, value, A, B, C) bool, args []any) check {
	a, b, c := args[0].(A), args[1].(B), args[2].(C)
	return func(d doc, v value) bool { return method(d, v, a, b, c) }
}
