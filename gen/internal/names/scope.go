package names

import (
	"slices"
	"strconv"
)

// Scope hands out names that differ from each other.
type Scope struct {
	taken map[string]bool
	// numbered remembers the last suffix of a name, so that many claims stay linear.
	numbered map[string]int
}

// NewScope returns a Scope in which the reserved names are taken.
func NewScope(reserved ...string) *Scope {
	s := &Scope{taken: map[string]bool{}, numbered: map[string]int{}}
	s.Reserve(reserved...)
	return s
}

// Reserve takes the names, whether or not they are free.
func (s *Scope) Reserve(names ...string) {
	for _, name := range names {
		s.taken[name] = true
	}
}

// Free tells whether name is not taken.
func (s *Scope) Free(name string) bool { return !s.taken[name] }

// Claim takes the first free candidate, else the first with a number after it.
func (s *Scope) Claim(candidates ...string) string {
	return s.ClaimWith(func(string) []string { return nil }, candidates...)
}

// ClaimWith is [Scope.Claim] for a name that brings others, which must be free too.
func (s *Scope) ClaimWith(companions func(name string) []string, candidates ...string) string {
	take := func(name string) bool {
		all := append(companions(name), name)
		if slices.ContainsFunc(all, func(each string) bool { return s.taken[each] }) {
			return false
		}
		s.Reserve(all...)
		return true
	}
	if i := slices.IndexFunc(candidates, take); i >= 0 {
		return candidates[i]
	}
	base := candidates[0]
	if last := base[len(base)-1]; '0' <= last && last <= '9' {
		base += "_"
	}
	for {
		s.numbered[base]++
		if name := base + strconv.Itoa(s.numbered[base]+1); take(name) {
			return name
		}
	}
}
