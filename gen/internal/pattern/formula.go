package pattern

import "math"

// formula is a Boolean function of numbered variables: a node of a reduced,
// ordered binary decision diagram. Equal functions are equal values.
type formula int32

const (
	never formula = iota
	always
)

// decision is "if variable then yes else no". Lower variables are decided first.
type decision struct {
	variable int32
	yes, no  formula
}

// formulas makes and combines formulas, within a budget.
type formulas struct {
	decisions []decision
	known     map[decision]formula
	chosen    map[[3]formula]formula
	budget    int // once negative, results mean nothing
}

func newFormulas(budget int) *formulas {
	return &formulas{
		decisions: []decision{never: {variable: math.MaxInt32}, always: {variable: math.MaxInt32}},
		known:     map[decision]formula{},
		chosen:    map[[3]formula]formula{},
		budget:    budget,
	}
}

func (fs *formulas) variable(number int) formula {
	return fs.intern(decision{int32(number), always, never})
}

func (fs *formulas) intern(d decision) formula {
	if d.yes == d.no {
		return d.yes
	}
	f, ok := fs.known[d]
	if !ok {
		f = formula(len(fs.decisions))
		fs.decisions = append(fs.decisions, d)
		fs.known[d] = f
	}
	return f
}

func (fs *formulas) or(a, b formula) formula { return fs.choose(a, always, b) }

// choose returns "if test then yes else no".
func (fs *formulas) choose(test, yes, no formula) formula {
	switch {
	case test == always || yes == no:
		return yes
	case test == never:
		return no
	case yes == always && no == never:
		return test
	}
	key := [3]formula{test, yes, no}
	if f, ok := fs.chosen[key]; ok {
		return f
	}
	if fs.budget--; fs.budget < 0 {
		return never
	}
	first := min(fs.decisions[test].variable, fs.decisions[yes].variable, fs.decisions[no].variable)
	t, y, n := fs.decide(test, first), fs.decide(yes, first), fs.decide(no, first)
	f := fs.intern(decision{first, fs.choose(t.yes, y.yes, n.yes), fs.choose(t.no, y.no, n.no)})
	fs.chosen[key] = f
	return f
}

// decide splits f on a variable that is not after its first.
func (fs *formulas) decide(f formula, variable int32) decision {
	if d := fs.decisions[f]; d.variable == variable {
		return d
	}
	return decision{variable, f, f}
}
