package syntax

import "testing"

func FuzzParse(f *testing.F) {
	f.Add(`^(?<n>[^\d\-a-z]|\p{sc=Grek}){2,}?\k<n>(?<!\u{1F600}\cA)(?i-s:\1\b)$`)
	f.Add(`(?i)[\w-.]{,1}\08\uD83D\uDE00]`)
	f.Fuzz(func(t *testing.T, source string) {
		re, err := Parse(source)
		if err != nil {
			if Validate(source) == nil {
				t.Errorf("Validate accepts %q, which Parse refuses: %v", source, err)
			}
			return
		}
		if re.Root.Any(func(n *Node) bool { return malformed(n, re.Groups) }) {
			t.Errorf("%q has a malformed node", source)
		}
	})
}

func malformed(n *Node, groups int) bool {
	for i, r := range n.Set {
		if r.Lo < 0 || r.Lo > r.Hi || i > 0 && r.Lo <= n.Set[i-1].Hi+1 {
			return true
		}
	}
	for _, group := range n.Groups {
		if group < 0 || group >= groups {
			return true
		}
	}
	return n.Min > n.Max
}
