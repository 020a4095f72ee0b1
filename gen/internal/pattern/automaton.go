package pattern

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/dfa"
)

// automaton is a deterministic automaton, its states numbered as in package dfa.
type automaton struct {
	alphabet
	rows [][]int // the next state, by state and class
}

// newAutomaton sends each state whose verdict is settled straight to that
// verdict, so that a match ends early, and merges states that are alike.
func newAutomaton(letters alphabet, rows [][]int) *automaton {
	canReject, canAccept := reaching(rows, dfa.Rejected), reaching(rows, dfa.Accepted)
	for _, row := range rows {
		for class, to := range row {
			if !canAccept[to] {
				row[class] = dfa.Rejected
			} else if !canReject[to] {
				row[class] = dfa.Accepted
			}
		}
	}
	return &automaton{letters, mergeStates(rows)}
}

// reaching reports for each state whether some string leads from it to goal.
func reaching(rows [][]int, goal int) []bool {
	sources := make([][]int, len(rows))
	for from, row := range rows {
		for _, to := range row {
			sources[to] = append(sources[to], from)
		}
	}
	reaches := make([]bool, len(rows))
	for queue := []int{goal}; len(queue) > 0; queue = queue[1:] {
		if state := queue[0]; !reaches[state] {
			reaches[state] = true
			queue = append(queue, sources[state]...)
		}
	}
	return reaches
}

// mergeStates keeps one of each set of equal rows that can be reached. This gets
// most of what minimising would, in one pass. It numbers states depth first, so
// that a run of characters mostly steps from one state to the next.
func mergeStates(rows [][]int) [][]int {
	merged := slices.Clone(rows[:dfa.Start+1])
	keys := make([]string, len(rows))
	for state, row := range rows {
		keys[state] = fmt.Sprint(row)
	}
	numbers := map[string]int{keys[dfa.Start]: dfa.Start}
	var visit func(row []int)
	visit = func(row []int) {
		for class, to := range row {
			if to < dfa.Start {
				continue
			}
			if _, ok := numbers[keys[to]]; !ok {
				numbers[keys[to]] = len(merged)
				merged = append(merged, rows[to])
				visit(rows[to])
			}
			row[class] = numbers[keys[to]]
		}
	}
	visit(merged[dfa.Start])
	return merged
}

func (a *automaton) acceptsAll() bool {
	return !slices.ContainsFunc(a.rows[dfa.Start], func(to int) bool { return to != dfa.Accepted })
}

// table encodes the automaton, with one column for classes that act alike.
func (a *automaton) table() *dfa.Table {
	rows := a.rows[dfa.Start:]
	var kept []int
	columns := make([]int, len(a.examples))
	for class := range columns {
		columns[class] = slices.IndexFunc(kept, func(other int) bool {
			return !slices.ContainsFunc(rows, func(row []int) bool { return row[class] != row[other] })
		})
		if columns[class] < 0 {
			columns[class] = len(kept)
			kept = append(kept, class)
		}
	}

	var low, high []byte
	for _, row := range rows {
		for _, class := range kept {
			low, high = append(low, tableByte(row[class])), append(high, tableByte(row[class]>>8))
		}
	}
	table := &dfa.Table{Next: string(low), Width: len(kept)}
	if len(a.rows) > 256 {
		table.NextHigh = string(high)
	}
	table.ASCII, table.Ranges = a.encodeClasses(columns)
	return table
}

func (a *automaton) encodeClasses(columns []int) (string, string) {
	var ascii, ranges []byte
	for i, start := range a.starts {
		column := tableByte(columns[a.classes[i]])
		if first := int(start); start < utf8.RuneSelf {
			ascii = append(ascii, slices.Repeat([]byte{column}, int(a.starts[i+1])-first)...)
		} else if len(ranges) == 0 || ranges[len(ranges)-1] != column {
			ranges = append(ranges, tableByte(first>>16), tableByte(first>>8), tableByte(first), column)
		}
	}
	return string(ascii), string(ranges)
}

func tableByte(value int) byte { return byte(value + dfa.Zero) }
