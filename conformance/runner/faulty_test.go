package runner_test

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/internal/goamf"
)

// TestMain lets the test binary play an adapter, so that these tests need only Go.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "adapter" {
		os.Exit(m.Run())
	}
	if err := adapter.Serve(os.Stdin, os.Stdout, adapters[os.Args[2]]); err != nil {
		panic(err)
	}
}

func play(name string) []string { return []string{os.Args[0], "adapter", name} }

type answer = func(adapter.Request) adapter.Response

var adapters = map[string]answer{
	"right":              goamf.Answer,
	"plain":              signer{}.answer,
	"sorted keys":        signer{text: sortKeys}.answer,
	"HTML escaping":      signer{text: escapeHTML}.answer,
	"1.0":                signer{text: replace(`([:,\[]-?\d+)\b([,\]}])`, "$1.0$2"), shows: true}.answer,
	"drops null":         signer{text: dropNull}.answer,
	"hex digest":         signer{hexDigest: true}.answer,
	"accepts everything": signer{trusts: true}.answer,
	"HTML and hex":       signer{text: escapeHTML, hexDigest: true}.answer,
	"upper-case escapes": signer{text: replace(`\\u001f`, `\u001F`), shows: true}.answer,
	"hidden text":        signer{text: replace(`$`, "\n")}.answer,
	"raw bytes":          signer{raw: true}.answer,

	"upper-case signature": editWire(`[0-9a-f]{64}"}$`, strings.ToUpper),
	"line ending":          editWire(`}$`, func(string) string { return "}\n" }),
	"broken box":           editWire(`"box":"....`, func(string) string { return `"box":"AAAA` }),
	"never seals":          editRequest(func(r *adapter.Sign) { r.X25519Public = nil }),
	"wrong reason":         editResponse(func(r *adapter.Refused) { r.Reason = new(adapter.ReasonSignature) }),
	"alters the message":   editResponse(func(r *adapter.Opened) { *r.SignedText = adapter.NewBytes(sortKeys(r.SignedText.Decode())) }),
	"claims strict":        claim(signer{}.answer, adapter.FeatureHmac, adapter.FeatureStrict),
	"no features":          claim(goamf.Answer),

	"hangs":        onHeartbeat(func() { time.Sleep(time.Hour) }),
	"always hangs": editRequest(func(*adapter.Sign) { time.Sleep(time.Hour) }),
	"crashes":      onHeartbeat(func() { fmt.Fprintln(os.Stderr, "out of \x1b[31mluck"); os.Exit(3) }),
	"orphans":      onHeartbeat(exitBeforeChild),
	"odd name":     editResponse(func(r *adapter.Ready) { r.Name = "\u009b2J\u202e" + strings.Repeat("n", 1<<16) }),
	"rubbish":      onHeartbeat(func() { fmt.Println("debug: \x1b[2J<here>") }),
	"floods":       onHeartbeat(func() { fmt.Print(strings.Repeat("x", 17<<20)) }),
	"closes":       onHeartbeat(func() { os.Stdout.Close(); time.Sleep(time.Hour) }),
	"wrong seq":    onHeartbeat(func() { fmt.Println(`{"result":"refused","seq":999}`) }),
	"wrong op":     onHeartbeat(func() { fmt.Println(`{"result":"opened","seq":1}`) }),
	"blank lines":  onHeartbeat(func() { fmt.Print("\r\n\n") }),
}

// signer implements the base level by itself, with the faults that its fields give.
type signer struct {
	text      func([]byte) []byte // spoils the signed text, but not the envelope
	shows     bool                // answers with that text
	hexDigest bool
	trusts    bool
	raw       bool // verifies the members as the wire spells them
}

func (s signer) answer(request adapter.Request) adapter.Response {
	switch r := request.Value.(type) {
	case *adapter.Sign:
		right, _ := amf.SignedText(goamf.Draft(r))
		if right == nil {
			return adapter.Response{Value: &adapter.Refused{Seq: r.Seq}}
		}
		text, signature := s.sign(right, *r.Secret)
		wire := fmt.Sprintf(`{"amf":"0.1",%s,"signature":%q}`, right[1:len(right)-1], signature)
		signed := &adapter.Signed{Seq: r.Seq, Wire: adapter.NewBytes(wire)}
		if s.shows {
			signed.SignedText = new(adapter.NewBytes(text))
		}
		return adapter.Response{Value: signed}
	case *adapter.Open:
		if s.trusts || s.verifies(r.Wire.Decode(), *r.Secret) {
			return adapter.Response{Value: &adapter.Opened{Seq: r.Seq}}
		}
		return adapter.Response{Value: &adapter.Refused{Seq: r.Seq}}
	}
	return adapter.Response{Value: &adapter.Ready{Name: "test", Features: []adapter.Feature{adapter.FeatureHmac}}}
}

func (s signer) verifies(wire []byte, secret string) bool {
	var m map[string]json.RawMessage
	text, err := amf.SignedText(wire)
	if err != nil || json.Unmarshal(wire, &m) != nil {
		return false
	}
	if s.raw {
		text = fmt.Appendf(nil, `{"id":%s,"sender":%s,"recipient":%s,"sentAt":%s,"payload":%s}`,
			m["id"], m["sender"], m["recipient"], m["sentAt"], m["payload"])
	}
	_, signature := s.sign(text, secret)
	return string(m["signature"]) == `"`+signature+`"`
}

func (s signer) sign(text []byte, secret string) (signed []byte, signature string) {
	if s.text != nil {
		text = s.text(text)
	}
	digest := sha256.Sum256(text)
	mac := hmac.New(sha256.New, []byte(secret))
	if s.hexDigest {
		fmt.Fprintf(mac, "%x", digest)
	} else {
		mac.Write(digest[:])
	}
	return text, hex.EncodeToString(mac.Sum(nil))
}

// sortKeys passes text through maps, as a Go program might.
func sortKeys(text []byte) []byte {
	var value any
	var sorted bytes.Buffer
	encoder := json.NewEncoder(&sorted)
	encoder.SetEscapeHTML(false)
	if json.Unmarshal(text, &value) != nil || encoder.Encode(value) != nil {
		panic("not JSON: " + string(text))
	}
	return bytes.TrimSpace(sorted.Bytes())
}

func escapeHTML(text []byte) []byte {
	var escaped bytes.Buffer
	json.HTMLEscape(&escaped, text)
	return escaped.Bytes()
}

func dropNull(text []byte) []byte {
	const member = `"(?:[^"\\]|\\.)*":null`
	return replace(`\{`+member+`,?`, "{")(replace(`,`+member, "")(text))
}

func replace(pattern, with string) func([]byte) []byte {
	re := regexp.MustCompile(pattern)
	return func(text []byte) []byte { return re.ReplaceAll(text, []byte(with)) }
}

func editRequest(edit func(*adapter.Sign)) answer {
	return func(request adapter.Request) adapter.Response {
		if sign, ok := request.Value.(*adapter.Sign); ok {
			edit(sign)
		}
		return goamf.Answer(request)
	}
}

func editResponse[T any](edit func(*T)) answer {
	return func(request adapter.Request) adapter.Response {
		response := goamf.Answer(request)
		if value, ok := response.Value.(*T); ok {
			edit(value)
		}
		return response
	}
}

func editWire(pattern string, edit func(string) string) answer {
	re := regexp.MustCompile(pattern)
	return editResponse(func(r *adapter.Signed) {
		r.Wire = adapter.NewBytes(re.ReplaceAllStringFunc(string(r.Wire.Decode()), edit))
	})
}

func claim(inner answer, features ...adapter.Feature) answer {
	return func(request adapter.Request) adapter.Response {
		response := inner(request)
		if ready, ok := response.Value.(*adapter.Ready); ok {
			ready.Features = features
		}
		return response
	}
}

// exitBeforeChild leaves a process behind that keeps standard output open.
func exitBeforeChild() {
	input, neverClosed, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	command := play("right")
	child := exec.Command(command[0], command[1:]...)
	child.Stdin, child.Stdout, child.Stderr = input, os.Stdout, neverClosed
	if err := child.Start(); err != nil {
		panic(err)
	}
	os.Exit(4)
}

// onHeartbeat misbehaves in the case base/sign/heartbeat/degraded.
func onHeartbeat(misbehave func()) answer {
	return editRequest(func(r *adapter.Sign) {
		if bytes.Contains(r.Payload.Decode(), []byte("degraded")) {
			misbehave()
		}
	})
}
