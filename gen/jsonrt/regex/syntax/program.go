package syntax

import "slices"

// maxInsts bounds a program, in which counted repeats are written out.
const maxInsts = 1 << 16

// InstOp is the kind of an [Inst].
type InstOp uint8

// The kinds of instruction. All but Accept go on to Next.
const (
	Accept  InstOp = iota
	Consume        // read a code point of Node.Set
	Assert         // the Begin, End, Boundary or Look in Node must hold
	Fork           // go on to Other as well
	Loop           // go on to Other as well, a body that ends in Again
	Again          // Next is the Loop
)

// Inst is a state of a [Program].
type Inst struct {
	Op          InstOp
	Next, Other int
	Node        *Node
}

// Program is a nondeterministic automaton. It says whether there is a match,
// not where, so it ignores captures and laziness.
type Program struct {
	Insts []Inst
	spent int // nodes compiled, of which some add no instruction
}

// Add compiles n, to be read from right to left if backward, and returns its
// first instruction. The bodies of lookarounds are left to the caller. It fails
// if n has a backreference or makes the program too large.
func (p *Program) Add(n *Node, backward bool) (entry int, ok bool) {
	entry = p.compile(n, p.emit(Inst{Op: Accept}), backward)
	return entry, !p.full()
}

func (p *Program) full() bool { return len(p.Insts) > maxInsts || p.spent > 8*maxInsts }

func (p *Program) emit(inst Inst) int {
	p.Insts = append(p.Insts, inst)
	return len(p.Insts) - 1
}

func (p *Program) compile(n *Node, next int, backward bool) int {
	if p.spent++; p.full() {
		return next
	}
	switch n.Op {
	case Char:
		return p.emit(Inst{Op: Consume, Node: n, Next: next})
	case Concat, Capture:
		lastFirst := slices.Backward(n.Subs)
		if backward {
			lastFirst = slices.All(n.Subs)
		}
		for _, sub := range lastFirst {
			next = p.compile(sub, next, backward)
		}
		return next
	case Alternate:
		entry := p.compile(n.Subs[0], next, backward)
		for _, sub := range n.Subs[1:] {
			entry = p.emit(Inst{Op: Fork, Next: entry, Other: p.compile(sub, next, backward)})
		}
		return entry
	case Repeat:
		return p.repeat(n, next, backward)
	case Backref:
		p.spent += 8 * maxInsts
		return next
	default:
		return p.emit(Inst{Op: Assert, Node: n, Next: next})
	}
}

func (p *Program) repeat(n *Node, next int, backward bool) int {
	entry := next
	if n.Max == Unbounded {
		entry = p.emit(Inst{Op: Loop, Next: next})
		body := p.compile(n.Subs[0], p.emit(Inst{Op: Again, Next: entry}), backward)
		p.Insts[entry].Other = body
	} else {
		for i := n.Min; i < n.Max && !p.full(); i++ {
			entry = p.emit(Inst{Op: Fork, Next: next, Other: p.compile(n.Subs[0], entry, backward)})
		}
	}
	for i := 0; i < n.Min && !p.full(); i++ {
		entry = p.compile(n.Subs[0], entry, backward)
	}
	return entry
}
