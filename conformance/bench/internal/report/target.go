package report

import "fmt"

// Target is a measured figure beside the bound that it should keep.
type Target struct {
	Work  string
	Value float64
	// Unit follows each figure: "x", " MB" or nothing.
	Unit string

	Bound float64
	// Ceiling is set if Value should not exceed Bound. Otherwise it should reach it.
	Ceiling bool
	// Aim is a bound beyond the required one, or 0.
	Aim float64
}

// Speedup is the target of being some times as fast as another.
func Speedup(work string, value, atLeast, aim float64) Target {
	return Target{Work: work, Value: value, Unit: "x", Bound: atLeast, Aim: aim}
}

// AtMost is the target of staying within a bound.
func AtMost(work string, value, bound float64, unit string) Target {
	return Target{Work: work, Value: value, Unit: unit, Bound: bound, Ceiling: true}
}

// Met tells whether the value keeps its bound.
func (t Target) Met() bool {
	if t.Ceiling {
		return t.Value <= t.Bound
	}
	return t.Value >= t.Bound
}

// Summary lists targets with their verdicts.
func Summary(targets []Target) *Table {
	table := &Table{Header: []string{"work", "measured", "target", "aim", "verdict"}}
	for _, t := range targets {
		relation, aim, verdict := "≥", "", "**short**"
		if t.Ceiling {
			relation = "≤"
		}
		if t.Met() {
			verdict = "met"
		}
		if t.Aim != 0 {
			aim = fmt.Sprint(t.Aim, t.Unit)
			if t.Value >= t.Aim {
				verdict = "aim met"
			}
		}
		table.Add(t.Work, withUnit(t.Value, t.Unit), fmt.Sprintf("%s %v%s", relation, t.Bound, t.Unit), aim, verdict)
	}
	return table
}
