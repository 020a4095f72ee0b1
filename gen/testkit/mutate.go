package testkit

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	plainValues = []string{"null", "true", "false", "0", "1", "-1", "0.5", `""`, `"x"`}

	// character matches one character of a string literal, as it is written.
	character = regexp.MustCompile(`\\u....|\\.|.`)
)

// Mutator makes small, structure-aware changes to JSON documents, so that the
// results lie close to the border between valid and invalid.
type Mutator struct {
	t      testing.TB
	random *rand.Rand
	fresh  *RandomJSON
	donors []*node
}

// NewMutator returns a mutator whose results depend only on seed and the
// documents that it is given. It splices in names and values from donors, and
// from the document that it is changing. Text that is not JSON fails the test.
func NewMutator(t testing.TB, seed uint64, donors ...[]byte) *Mutator {
	t.Helper()
	fresh := NewRandomJSON(seed)
	m := &Mutator{t: t, random: fresh.random, fresh: fresh}
	for _, donor := range donors {
		m.donors = m.parse(donor).flatten(m.donors)
	}
	return m
}

// Mutate returns document, without white space, after one to three changes: a
// member or item dropped, added, renamed or moved, a number or string tweaked,
// a value replaced or wrapped. The result is well-formed, repeats no name and
// gains no number beyond a double's range. Now and then its value is unchanged.
func (m *Mutator) Mutate(document []byte) []byte {
	m.t.Helper()
	root := m.parse(document)
	for range pick(m.random, []int{1, 1, 1, 1, 2, 3}) {
		nodes := root.flatten(nil)
		donor := pick(m.random, nodes)
		if len(m.donors) > 0 && !m.fresh.oneIn(3) {
			donor = pick(m.random, m.donors)
		}
		m.change(pick(m.random, nodes), donor.clone())
	}
	return root.compact()
}

func (m *Mutator) parse(document []byte) *node {
	m.t.Helper()
	root, err := parseTree(document)
	if err != nil {
		m.t.Fatalf("cannot mutate %.80q: %v", document, err)
	}
	return root
}

func (m *Mutator) change(n, donor *node) {
	switch {
	case n.isContainer() && !m.fresh.oneIn(6):
		m.changeChildren(n, donor)
	case n.kind == '"' && m.fresh.oneIn(2):
		n.literal = m.tweakText(n.literal)
	case n.kind == '0' && m.fresh.oneIn(2):
		n.literal = m.tweakNumber(n.literal)
	default:
		replacement := m.replacement(n, donor)
		replacement.name = n.name
		*n = *replacement
	}
}

func (m *Mutator) replacement(n, donor *node) *node {
	switch m.random.IntN(8) {
	case 0, 1:
		return scalar(pick(m.random, plainValues))
	case 2:
		return pick(m.random, []*node{{kind: '{'}, {kind: '['}, {kind: '[', children: []*node{n.clone()}}})
	case 3:
		return m.fresh.value(2)
	case 4:
		if len(n.children) > 0 {
			return pick(m.random, n.children)
		}
		if !n.isContainer() && n.kind != '"' {
			return scalar(`"` + n.literal + `"`)
		}
	}
	return donor
}

func (m *Mutator) changeChildren(n, donor *node) {
	if len(n.children) == 0 {
		m.insert(n, donor)
		return
	}
	i := m.random.IntN(len(n.children))
	child := n.children[i]
	switch m.random.IntN(6) {
	case 0, 1:
		n.children = slices.Delete(n.children, i, i+1)
	case 2:
		m.random.Shuffle(len(n.children), func(a, b int) { n.children[a], n.children[b] = n.children[b], n.children[a] })
	case 3:
		if n.kind == '[' {
			m.insert(n, child.clone())
		} else if name := m.tweakText(child.name); !n.has(name) {
			child.name = name
		}
	default:
		m.insert(n, donor)
	}
}

func (m *Mutator) insert(parent, child *node) {
	for parent.kind == '{' && (child.name == "" || parent.has(child.name)) {
		child.name = m.fresh.name()
	}
	parent.children = slices.Insert(parent.children, m.random.IntN(len(parent.children)+1), child)
}

func (m *Mutator) tweakText(literal string) string {
	characters := character.FindAllString(literal[1:len(literal)-1], -1)
	if len(characters) == 0 {
		return m.fresh.text()
	}
	i := m.random.IntN(len(characters))
	switch m.random.IntN(7) {
	case 0:
		characters = characters[:i]
	case 1:
		characters = slices.Delete(characters, i, i+1)
	case 2:
		characters = slices.Insert(characters, i+m.random.IntN(2), m.fresh.oddCharacter())
	case 3:
		characters = slices.Repeat(characters, 2)
	case 4:
		if characters[i][0] != '\\' {
			characters[i] = strings.ToUpper(characters[i])
		}
	default:
		characters[i] = pick(m.random, strings.Split("01369afzTZ -+.:/_", ""))
	}
	return `"` + strings.Join(characters, "") + `"`
}

func (m *Mutator) tweakNumber(literal string) string {
	value, err := strconv.ParseFloat(literal, 64)
	if err != nil || max(value, -value) > 1e300 || m.fresh.oneIn(3) {
		return m.fresh.number()
	}
	if !strings.ContainsAny(literal, ".eE") && m.fresh.oneIn(3) {
		return literal + pick(m.random, []string{".0", "e0", ".00000000000000000001"})
	}
	tweaked := pick(m.random, []float64{value + 1, value - 1, -value, value + 0.5, value * 10, value / 10})
	return strconv.FormatFloat(tweaked, 'g', -1, 64)
}
