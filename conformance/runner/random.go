package runner

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/amfkit/amfkit/conformance/adapter"
)

// Pieces of JSON text on which libraries disagree. No two names are the same name.
var (
	awkwardNumbers = strings.Fields(`0 -0 1.0 1E2 10e-1 0.1 0.30000000000000004 0.000001 0.0000001 1e20 1e21 1.5e300
		9007199254740991 -9007199254740992 5e-324 1.7976931348623157e308 4294967296`)
	awkwardNames = strings.Fields(`"" "0" "1" "\u0032" "10" "01" "-1" "4294967294" "4294967295" "a" "A" "b" "z" "é" "😀"
		"\uffff" "<k>" "id" "type" "signature" "__proto__" "toJSON"`)
	awkwardEscapes    = strings.Fields(`\" \\ \/ \b \f \n \r \t \u0000 \u001F \u00e9 \ud83d\ude00 \ud83d \uDC00`)
	awkwardCharacters = []rune("<>&'/ \x7f\u0085é語\u2028\u2029\ufeff😀")
)

// random writes valid messages, in any spelling.
type random struct{ *rand.Rand }

func newRandom(seed uint64, caseName string) random {
	return random{rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, seed, " ", caseName))))}
}

func pick[T any](r random, choices []T) T { return choices[r.IntN(len(choices))] }

func (r random) oneIn(n int) bool { return r.IntN(n) == 0 }

func (r random) key() []byte {
	key := make([]byte, keySize)
	for i := range key {
		key[i] = byte(r.Uint32())
	}
	return key
}

// message returns a request without keys.
func (r random) message() *adapter.Sign {
	request := &adapter.Sign{ID: r.word(), Sender: r.word(), SentAt: r.timestamp(), Payload: adapter.NewBytes(r.payload())}
	if !r.oneIn(4) {
		request.Recipient = new(r.word())
	}
	return request
}

func (r random) timestamp() string {
	instant := time.Date(2026, 1, 1, 0, 0, r.IntN(1e8), r.IntN(1e9), time.UTC)
	return instant.Format("2006-01-02T15:04:05"+pick(r, []string{".000", ".000", "", ".000000"})) + pick(r, []string{"Z", "Z", "+02:00"})
}

func (r random) payload() string {
	var members []string
	add := func(name, value string) { members = append(members, `"`+name+`":`+value) }
	maybe := func(name, value string) {
		if !r.oneIn(3) {
			add(name, value)
		}
	}
	kind := pick(r, []string{"task-request", "task-result", "event", "heartbeat", "error"})
	add("type", `"`+kind+`"`)
	switch kind {
	case "task-request":
		add("taskId", r.text())
		add("description", r.text())
		maybe("input", r.value(3))
		maybe("deadline", `"`+r.timestamp()+`"`)
	case "task-result":
		add("taskId", r.text())
		add("status", pick(r, []string{`"success"`, `"failure"`, `"partial"`}))
		maybe("output", r.value(3))
		maybe("error", r.text())
	case "event":
		add("topic", r.text())
		maybe("data", r.value(3))
	case "heartbeat":
		add("status", pick(r, []string{`"alive"`, `"degraded"`, `"shutting-down"`}))
		maybe("load", pick(r, []string{"0", "1.0", "1e-7", strconv.FormatFloat(r.Float64(), 'f', -1, 64)}))
	case "error":
		add("code", r.text())
		add("message", r.text())
		maybe("relatedMessageId", r.text())
	}
	if r.oneIn(4) {
		add(pick(r, []string{"metadata", "unknown", "7"}), r.object(1))
	}
	if r.oneIn(3) {
		r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
	return "{" + r.join(members) + "}"
}

func (r random) join(parts []string) string {
	return strings.Join(parts, pick(r, []string{",", ",", ", ", " ,\r\n\t"}))
}

func (r random) value(depth int) string {
	switch {
	case r.IntN(5) < depth:
		return pick(r, []func(int) string{r.object, r.object, r.array})(depth - 1)
	case r.oneIn(4):
		return pick(r, []string{"null", "null", "true", "false"})
	case r.oneIn(2):
		return r.number()
	}
	return r.text()
}

func (r random) object(depth int) string {
	var members []string
	for _, i := range r.Perm(len(awkwardNames))[:r.IntN(6)] {
		members = append(members, awkwardNames[i]+":"+r.value(depth))
	}
	return "{" + r.join(members) + "}"
}

func (r random) array(depth int) string {
	items := make([]string, r.IntN(5))
	for i := range items {
		items[i] = r.value(depth)
	}
	return "[" + r.join(items) + "]"
}

// number writes no integer that a double would change, which signing refuses.
func (r random) number() string {
	switch r.IntN(4) {
	case 0:
		return strconv.Itoa(r.IntN(2000) - 1000)
	case 1:
		return strconv.FormatFloat(math.Ldexp(r.Float64()-0.5, r.IntN(2000)-1000), 'e', -1, 64)
	case 2:
		return strconv.FormatFloat(math.Ldexp(r.Float64(), r.IntN(100)-25), 'f', 1+r.IntN(20), 64)
	}
	return pick(r, awkwardNumbers)
}

// word returns text that is not empty, and that JSON need not escape.
func (r random) word() string {
	word := make([]rune, 1+r.IntN(12))
	for i := range word {
		if word[i] = 'a' + r.Int32N(26); r.oneIn(12) {
			word[i] = pick(r, awkwardCharacters)
		}
	}
	return string(word)
}

// text returns a string literal.
func (r random) text() string {
	text := r.word()
	for r.oneIn(3) {
		text += pick(r, awkwardEscapes) + r.word()
	}
	return `"` + text + `"`
}
