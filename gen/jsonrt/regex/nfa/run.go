package nfa

import (
	"slices"

	"github.com/amfkit/amfkit/gen/jsonrt/regex/internal/wtf8"
	"github.com/amfkit/amfkit/gen/jsonrt/regex/syntax"
)

// maxPooledWords keeps the pool from pinning the memory of a huge string.
const maxPooledWords = 1 << 13

// run is the memory of one search. It never holds the string.
type run struct {
	*Matcher
	pending []int    // instructions still to follow at this offset
	waiting []int    // Consume instructions reached at this offset
	visited []uint64 // for each instruction, the last step that reached it
	step    uint64
	holds   []uint64 // a bit for each offset and lookaround
}

func (r *run) search(s string) (matched bool) {
	words := ((len(s)+1)*len(r.looks) + 63) / 64
	r.holds = slices.Grow(r.holds[:0], words)[:words]
	clear(r.holds)
	for i, look := range r.looks {
		r.scan(s, look.entry, look.backward, false, func(at int) bool {
			word, mask := r.bit(i, at)
			*word |= mask
			return true
		})
	}
	r.scan(s, r.entry, false, r.anchored, func(int) bool {
		matched = true
		return false
	})
	return matched
}

func (r *run) bit(look, at int) (word *uint64, mask uint64) {
	index := at*len(r.looks) + look
	return &r.holds[index/64], 1 << (index % 64)
}

// scan yields each offset at which a match ends, until yield returns false.
func (r *run) scan(s string, entry int, backward, anchored bool, yield func(at int) bool) {
	at := 0
	if backward {
		at = len(s)
	}
	r.pending = append(r.pending[:0], entry)
	for len(r.pending) > 0 {
		if r.follow(s, at) && !yield(at) {
			return
		}
		var c rune
		if c, at = wtf8.Step(s, at, backward); c == wtf8.None {
			return
		}
		for _, pc := range r.waiting {
			if inst := &r.program.Insts[pc]; inst.Node.Set.Contains(c) {
				r.pending = append(r.pending, inst.Next)
			}
		}
		if !anchored {
			r.pending = append(r.pending, entry)
		}
	}
}

// follow moves from pending to waiting along every path that reads nothing.
func (r *run) follow(s string, at int) (accepted bool) {
	r.step++
	r.waiting = r.waiting[:0]
	for len(r.pending) > 0 {
		pc := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		if r.visited[pc] == r.step {
			continue
		}
		r.visited[pc] = r.step
		switch inst := &r.program.Insts[pc]; inst.Op {
		case syntax.Accept:
			accepted = true
		case syntax.Consume:
			r.waiting = append(r.waiting, pc)
		case syntax.Assert:
			if r.asserts(inst.Node, s, at) {
				r.pending = append(r.pending, inst.Next)
			}
		case syntax.Fork, syntax.Loop:
			r.pending = append(r.pending, inst.Next, inst.Other)
		case syntax.Again:
			r.pending = append(r.pending, inst.Next)
		}
	}
	return accepted
}

func (r *run) asserts(n *syntax.Node, s string, at int) bool {
	if n.Op != syntax.Look {
		return n.Holds(wtf8.Around(s, at))
	}
	word, mask := r.bit(r.lookOf[n], at)
	return (*word&mask != 0) != n.Negated
}
