package wtf8_test

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/amfkit/amfkit/schema/wtf8"
)

func TestUnquote(t *testing.T) {
	for literal, want := range map[string]string{
		`""`:                        "",
		`"é\u00e9\ud83d\ude00"`:     "éé😀",
		`"\ud83d"`:                  "\xed\xa0\xbd",
		`"\uDE00\uD83D"`:            "\xed\xb8\x80\xed\xa0\xbd",
		`"\ud83d\ud83d\ude00"`:      "\xed\xa0\xbd😀",
		`"\ud83d\u0041é"`:           "\xed\xa0\xbdAé",
		`"\ud83d\\ude00"`:           "\xed\xa0\xbd\\ude00",
		`"\udfff\"\\\/\b\f\n\r\t."`: "\xed\xbf\xbf\"\\/\b\f\n\r\t.",
	} {
		if got, err := wtf8.Unquote([]byte(literal)); err != nil || got != want {
			t.Errorf("Unquote(%s) = %q, %v; want %q", literal, got, err, want)
		}
	}
}

func TestUnquoteRefusesWhatIsNoString(t *testing.T) {
	for _, literal := range []string{``, `"`, `1`, `null`, `"\"`, `"\u12"`, `"\x"`, "\"\t\"", "\"\xff\"", `"a" `, `"a""b"`} {
		if got, err := wtf8.Unquote([]byte(literal)); err == nil {
			t.Errorf("Unquote(%q) = %q, want an error", literal, got)
		}
	}
}

func FuzzUnquote(f *testing.F) {
	f.Add([]byte(`"a\ud83d\ude00\ud83d\n\u0041\udc00"`))
	// Go reads each of a surrogate's three bytes as U+FFFD, so runs are compared.
	replaced := regexp.MustCompile(`\x{FFFD}+`)
	f.Fuzz(func(t *testing.T, literal []byte) {
		got, err := wtf8.Unquote(literal)
		if err != nil {
			return
		}
		var want string
		if err := json.Unmarshal(literal, &want); err != nil {
			t.Fatalf("accepted %q, which encoding/json refuses: %v", literal, err)
		}
		if replaced.ReplaceAllString(got, "\uFFFD") != replaced.ReplaceAllString(want, "\uFFFD") {
			t.Errorf("Unquote(%q) = %q, encoding/json gives %q", literal, got, want)
		}
	})
}
