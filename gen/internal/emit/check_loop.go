package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/checks"
)

// members writes the loop over an object. Names cannot repeat, so counting the
// required ones is enough; missing is the condition that then reports them.
func (w *checkWriter) members(step checks.Members, counted bool) (body code, missing jen.Code) {
	required := 0
	var cases []nameCase
	var silent []string
	tracksMatch := step.Rest != nil && step.Patterns != nil
	for _, named := range step.Named {
		var statements code
		if named.Required {
			required++
			statements = append(statements, id("found").Op("++"))
		}
		check := named.Check
		if !named.Declared && !tracksMatch {
			check = step.Rest
		}
		if named.Declared && tracksMatch {
			statements = append(statements, assign(id("matched"), jen.True()))
		}
		if statements = append(statements, w.setOK(check)...); statements == nil {
			silent = append(silent, named.Name)
		} else {
			cases = append(cases, nameCase{[]string{named.Name}, statements})
		}
	}
	if silent != nil {
		cases = append(cases, nameCase{names: silent})
	}
	var loop, otherwise code
	if tracksMatch {
		loop = append(loop, define("matched", jen.False()))
	} else if step.Rest != nil && cases != nil {
		otherwise = w.setOK(step.Rest)
	} else {
		loop = append(loop, w.setOK(step.Rest)...)
	}
	if cases != nil {
		loop = append(loop, switchOnName(call("d", "Name", id("m")), cases, otherwise))
	}
	loop = append(loop, w.patternMembers(step, tracksMatch)...)
	loop = append(loop, failUnless(append(code{id("ok")}, w.apply(step.Names, "m")...))...)
	start := define("ok", jen.True())
	if w.readsValue(step) {
		start = jen.List(id("x"), id("ok")).Op(":=").List(call("m", "Value"), jen.True())
	}
	if required > 0 {
		body = code{define("found", jen.Lit(0))}
		if counted {
			body = code{assign(id("found"), jen.Lit(0))}
		}
		missing = id("found").Op("==").Lit(required).Op("||").Add(all(w.conditions(step.Missing, "v")))
	}
	return append(body, eachChild("m", "v", "FirstMember", append(code{start}, loop...)...)), missing
}

func (w *checkWriter) patternMembers(step checks.Members, tracksMatch bool) (loop code) {
	for _, member := range step.Patterns {
		statements := w.setOK(member.Check)
		if tracksMatch {
			statements = append(statements, assign(id("matched"), jen.True()))
		}
		loop = append(loop, jen.If(id("ok").Op("&&").Add(call("d", "Matches", id("m"), w.pattern(member.Pattern)))).Block(statements...))
	}
	if tracksMatch {
		loop = append(loop, jen.If(jen.Op("!").Id("matched")).Block(w.setOK(step.Rest)...))
	}
	return loop
}

func (w *checkWriter) setOK(f *checks.Func) code {
	if conditions := w.apply(f, "x"); conditions != nil {
		return code{assign(id("ok"), all(conditions))}
	}
	return nil
}

func (w *checkWriter) readsValue(step checks.Members) bool {
	reads := step.Rest != nil
	for _, named := range step.Named {
		reads = reads || named.Check != nil
	}
	for _, member := range step.Patterns {
		reads = reads || member.Check != nil
	}
	return reads
}

func (w *checkWriter) items(step checks.Items) jen.Code {
	if len(step.Prefix) == 0 {
		return eachChild("x", "v", "FirstItem", failUnless(w.apply(step.Rest, "x"))...)
	}
	var cases code
	for i, f := range step.Prefix {
		cases = append(cases, jen.Case(jen.Lit(i)).Block(failUnless(w.apply(f, "x"))...))
	}
	if step.Rest != nil {
		cases = append(cases, jen.Default().Block(failUnless(w.apply(step.Rest, "x"))...))
	}
	counters := jen.List(id("i"), id("x"))
	return jen.For(
		jen.Add(counters).Op(":=").List(jen.Lit(0), call("v", "FirstItem")),
		id("x").Op("!=").Add(call("v", "Next")),
		assign(counters, jen.List(id("i").Op("+").Lit(1), call("x", "Next"))),
	).Block(jen.Switch(id("i")).Block(cases...))
}
