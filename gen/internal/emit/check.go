package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/checks"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// checkWriter writes the body of one check function.
type checkWriter struct {
	*emitter
	// at is the location of the function's schema, which the others extend.
	at     checks.Location
	usesAt bool
}

// checkValue returns f as a jsonrt.Check.
func (e *emitter) checkValue(f *checks.Func) *jen.Statement {
	if f == nil {
		return e.rt("Accept")
	}
	return e.nameCheck(f)
}

func (e *emitter) nameCheck(f *checks.Func) *jen.Statement {
	verb := "check"
	if f.Marks {
		verb = "mark"
	}
	return e.later(f, verb+e.model.NameOf(f.Schema), func(name string) { e.checkFunc(name, f) })
}

func (e *emitter) checkFunc(name string, f *checks.Func) {
	signature := func(name string) *jen.Statement {
		return jen.Func().Id(name).Params(e.docParam(), e.valueParam("v")).Bool()
	}
	if f.Once {
		method, inner := "Once", e.model.Scope.Claim(name+"Anew")
		if f.Marks {
			method = "MarkOnce"
		}
		e.add(signature(name).Block(jen.Return(call("d", method, id("v"), id(inner)))))
		name = inner
	}
	w := &checkWriter{emitter: e, at: checks.LocationOf(f.Schema)}
	body := w.steps(f.Steps)
	if w.usesAt {
		body = slices.Insert(body, 0, jen.Code(jen.Const().Id("at").Op("=").Add(text(string(w.at)))))
	}
	e.add(signature(name).Block(body...))
}

// steps returns statements that end by returning the verdict.
func (w *checkWriter) steps(steps []checks.Step) (body code) {
	var conditions code
	counted := false
	for i, step := range steps {
		if isExpression(step) {
			conditions = append(conditions, w.conditions(step, "v")...)
			continue
		}
		body, conditions = append(body, failUnless(conditions)...), nil
		switch step := step.(type) {
		case checks.Members:
			loop, missing := w.members(step, counted)
			body = append(body, loop...)
			if missing != nil && i == len(steps)-1 {
				return append(body, jen.Return(missing))
			} else if missing != nil {
				conditions, counted = code{jen.Parens(missing)}, true
			}
		case checks.Items:
			body = append(body, w.items(step))
		default:
			if i == len(steps)-1 {
				return append(body, w.branch(step, true)...)
			}
			body = append(body, w.branch(step, false)...)
		}
	}
	return append(body, jen.Return(all(conditions)))
}

func isExpression(step checks.Step) bool {
	switch step.(type) {
	case checks.Keyword, checks.Call:
		return true
	}
	return false
}

func all(conditions code) jen.Code {
	if len(conditions) == 0 {
		return jen.True()
	}
	return joined("&&", conditions, true)
}

func failUnless(conditions code) code {
	if len(conditions) == 0 {
		return nil
	}
	negated := make(code, len(conditions))
	for i, condition := range conditions {
		negated[i] = jen.Op("!").Add(condition)
	}
	return code{jen.If(joined("||", negated, true)).Block(jen.Return(jen.False()))}
}

// branch writes a switch, or one step of it. The last step of a function returns its verdict.
func (w *checkWriter) branch(step checks.Step, last bool) code {
	var cases code
	switch step := step.(type) {
	case checks.KindSwitch:
		for _, c := range step.Cases {
			cases = append(cases, jen.Case(w.is(id("v"), c.Kinds)).Block(w.branch(c.Step, last)...))
		}
		return code{jen.Switch().Block(append(cases, jen.Default().Block(w.branch(step.Default, last)...))...)}
	case checks.TagSwitch:
		for _, c := range step.Cases {
			cases = append(cases, jen.Case(wrapped(texts(c.Values))...).Block(w.branch(c.Step, last)...))
		}
		return code{jen.Switch(call("d", "Tag", id("v"), text(step.Name))).Block(append(cases, jen.Default().Block(w.branch(step.Default, last)...))...)}
	}
	if last {
		return code{jen.Return(all(w.conditions(step, "v")))}
	}
	return failUnless(w.conditions(step, "v"))
}

// conditions returns the calls that a Keyword or a Call makes on the variable value.
func (w *checkWriter) conditions(step checks.Step, value string) code {
	if step, ok := step.(checks.Call); ok {
		return w.apply(step.Func, value)
	}
	keyword, args := step.(checks.Keyword), code{id(value)}
	for _, arg := range keyword.Args {
		args = append(args, w.arguments(arg)...)
	}
	return code{call("d", keyword.Method(), wrapped(args)...)}
}

// apply calls f, or writes its steps in place if that is shorter or no longer.
func (w *checkWriter) apply(f *checks.Func, value string) (conditions code) {
	if f == nil {
		return nil
	}
	if f.Once || slices.ContainsFunc(f.Steps, func(step checks.Step) bool { return !isExpression(step) }) ||
		(f.Uses > 1 || w.named[f] != "") && !isTiny(f) {
		return code{w.nameCheck(f).Call(id("d"), id(value))}
	}
	for _, step := range f.Steps {
		conditions = append(conditions, w.conditions(step, value)...)
	}
	return conditions
}

func isTiny(f *checks.Func) bool {
	if len(f.Steps) != 1 {
		return len(f.Steps) == 0
	}
	keyword, ok := f.Steps[0].(checks.Keyword)
	return ok && slices.Contains([]string{"Type", "Enum", "ConstString", "Reject"}, keyword.Method())
}

func (w *checkWriter) arguments(arg any) code {
	switch arg := arg.(type) {
	case string:
		return code{text(arg)}
	case []string:
		return texts(arg)
	case jsonrt.Kind:
		return code{w.kinds(arg)}
	case checks.Location:
		return code{w.location(arg)}
	case *checks.Func:
		return code{w.checkValue(arg)}
	case []*checks.Func:
		values := make(code, len(arg))
		for i, f := range arg {
			values[i] = w.checkValue(f)
		}
		return values
	case *checks.Enum:
		return code{w.enum(arg)}
	case *checks.Pattern:
		return code{w.pattern(arg)}
	case checks.Format:
		return code{jen.Qual(w.Runtime+"/"+arg.Package, arg.Func)}
	}
	return code{jen.Lit(arg)}
}

func (w *checkWriter) location(location checks.Location) jen.Code {
	rest, inside := strings.CutPrefix(string(location), string(w.at))
	if !inside || rest != "" && rest[0] != '/' {
		return text(string(location))
	}
	if w.usesAt = true; rest == "" {
		return id("at")
	}
	return id("at").Op("+").Add(text(rest))
}

func (e *emitter) enum(enum *checks.Enum) jen.Code {
	return jen.Op("&").Add(e.later(enum, "enum"+e.model.NameOf(enum.Schema), func(name string) {
		var fields code
		if values := enum.Values.Strings; values != nil {
			fields = append(fields, id("Strings").Op(":").Index().String().Values(wrapped(texts(values))...))
		}
		if values := enum.Values.Others; values != nil {
			fields = append(fields, id("Others").Op(":").Index().String().Values(wrapped(texts(values))...))
		}
		e.add(jen.Var().Id(name).Op("=").Add(e.rt("Enum")).Values(fields...))
	}))
}

func (e *emitter) pattern(pattern *checks.Pattern) jen.Code {
	return jen.Op("&").Add(e.later(pattern, "pattern"+e.model.NameOf(pattern.Schema), func(name string) {
		e.add(jen.Var().Id(name).Op("=").Add(e.rt("Pattern")).Values(
			jen.Line().Id("Source").Op(":").Add(text(pattern.Source)),
			jen.Line().Id("Match").Op(":").Add(pattern.Compiled.Code(e.Runtime)), jen.Line()))
	}))
}
