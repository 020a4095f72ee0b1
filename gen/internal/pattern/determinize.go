package pattern

import (
	"slices"
	"unicode"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/dfa"
	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
)

// Past these limits, a table would bloat the output or be slow to make.
const (
	maxClasses = 256
	maxCells   = 1 << 14
	maxWork    = 1 << 18
)

// state is what the rest of the string must satisfy. Variable i of the formula
// says that the program accepts it from instruction i. Alternation is "or", a
// lookahead is "and", and a negative one "and not".
type state struct {
	formula formula
	before  rune // a code point that assertions cannot tell from the last one read
}

// step is the reading of one code point.
type step struct{ before, current rune }

type determinizer struct {
	*formulas
	program     syntax.Program
	lookEntries map[*syntax.Node]int
	advanced    map[advanceKey]formula
	followed    map[followKey]formula
}

type advanceKey struct {
	formula formula
	step
}

type followKey struct {
	pc int32
	step
	emptyRound bool
}

// determinize builds the automaton that searches for root, which has neither
// backreference nor lookbehind. It fails if that would be too large.
func determinize(root *syntax.Node) (*automaton, bool) {
	sets := distinctSets(root, func(*syntax.Node) bool { return true })
	if len(sets) > 4*maxClasses {
		return nil, false
	}
	letters := newAlphabet(sets)
	d := determinizer{
		formulas:    newFormulas(maxWork),
		lookEntries: map[*syntax.Node]int{},
		advanced:    map[advanceKey]formula{},
		followed:    map[followKey]formula{},
	}
	entry, ok := d.program.Add(searchFor(root), false)
	if !ok || len(letters.examples) > maxClasses {
		return nil, false
	}

	contexts := contextsOf(root, letters)
	states := []state{dfa.Rejected: {formula: never}, dfa.Accepted: {formula: always}, dfa.Start: {d.variable(entry), edge}}
	numbers := map[state]int{states[dfa.Rejected]: dfa.Rejected, states[dfa.Accepted]: dfa.Accepted}
	var rows [][]int
	for i := 0; i < len(states); i++ {
		row := make([]int, len(letters.examples))
		for class, r := range letters.examples {
			to := state{formula: d.advance(states[i].formula, step{states[i].before, r})}
			if to.formula > always {
				to.before = contexts[class]
			}
			if _, ok := numbers[to]; !ok {
				numbers[to] = len(states)
				states = append(states, to)
			}
			row[class] = numbers[to]
		}
		if d.budget < 0 || len(states)*len(row) > maxCells {
			return nil, false
		}
		rows = append(rows, row)
	}
	return newAutomaton(letters, rows), true
}

// searchFor lets a match of root start anywhere.
func searchFor(root *syntax.Node) *syntax.Node {
	if root.Anchored() {
		return root
	}
	anything := &syntax.Node{Op: syntax.Char, Set: syntax.Set{{Lo: 0, Hi: unicode.MaxRune}}}
	skip := &syntax.Node{Op: syntax.Repeat, Subs: []*syntax.Node{anything}, Max: syntax.Unbounded}
	return &syntax.Node{Op: syntax.Concat, Subs: []*syntax.Node{skip, root}}
}

// contextsOf gives each class the first example that looks the same to the
// assertions that look back, so that states differ only where it matters.
func contextsOf(root *syntax.Node, letters alphabet) []rune {
	sets := distinctSets(root, func(n *syntax.Node) bool { return n.Op == syntax.Begin || n.Op == syntax.Boundary })
	contexts := []rune{edge}
	examples := letters.examples[1:]
	for _, r := range examples {
		alike := func(other rune) bool { return membership(sets, other) == membership(sets, r) }
		contexts = append(contexts, examples[slices.IndexFunc(examples, alike)])
	}
	return contexts
}

// advance returns what f asks of the string after the step.
func (d *determinizer) advance(f formula, s step) formula {
	if f <= always {
		return f
	}
	key := advanceKey{f, s}
	result, ok := d.advanced[key]
	if !ok && d.budget >= 0 {
		d.budget--
		top := d.decisions[f]
		result = d.choose(d.follow(int(top.variable), s, false), d.advance(top.yes, s), d.advance(top.no, s))
		d.advanced[key] = result
	}
	return result
}

// follow returns what instruction pc asks of the string after the step.
// emptyRound says that the innermost loop's body has read nothing yet.
func (d *determinizer) follow(pc int, s step, emptyRound bool) formula {
	inst := d.program.Insts[pc]
	switch {
	case inst.Op == syntax.Accept:
		return always
	case inst.Op == syntax.Consume && inst.Node.Set.Contains(s.current):
		return d.variable(inst.Next)
	case inst.Op == syntax.Consume, inst.Op == syntax.Again && emptyRound, d.budget < 0:
		return never
	}
	key := followKey{int32(pc), s, emptyRound}
	result, ok := d.followed[key]
	if ok {
		return result
	}
	d.budget--
	result = d.follow(inst.Next, s, emptyRound)
	switch inst.Op {
	case syntax.Fork, syntax.Loop:
		result = d.or(result, d.follow(inst.Other, s, emptyRound || inst.Op == syntax.Loop))
	case syntax.Assert:
		result = d.choose(d.assertion(inst.Node, s), result, never)
	}
	d.followed[key] = result
	return result
}

func (d *determinizer) assertion(n *syntax.Node, s step) formula {
	if n.Op != syntax.Look {
		if n.Holds(s.before, s.current) {
			return always
		}
		return never
	}
	entry, ok := d.lookEntries[n]
	if !ok {
		if entry, ok = d.program.Add(n.Subs[0], false); !ok {
			d.budget = -1
		}
		d.lookEntries[n] = entry
	}
	ahead := d.follow(entry, s, false)
	if n.Negated {
		return d.choose(ahead, never, always)
	}
	return ahead
}
