package regex

import "testing"

func TestPattern(t *testing.T) {
	for source, valid := range map[string]bool{
		`^(?<n>\p{L})\k<n>$`: true,
		`[\w-.]\_{`:          true,
		`(?i:a)`:             true,
		`(?i)a`:              false,
		`(?P<n>a)`:           false,
		`\Aa\z`:              false,
		`\c1`:                false,
		`\p{Nope}`:           false,
		`[z-a]`:              false,
	} {
		if err := Pattern(source); (err == nil) != valid {
			t.Errorf("%s gives %v", source, err)
		}
	}
}
