// Package vectors embeds AMF's conformance vectors and loads them as Go values.
// README.md in this folder gives their origin.
//
// Strings hold lone surrogates as WTF-8. Each call returns fresh values, which
// the caller may change.
package vectors

import (
	"bytes"
	"embed"
	"slices"
)

// FS holds the vector files, such as "sign.jsonl", as they were recorded.
//
//go:embed *.jsonl
var FS embed.FS

// Verdict is the outcome of opening an envelope: OK, or the reason to refuse.
type Verdict string

// The verdicts, with reasons in the order in which they are checked.
const (
	OK        Verdict = "ok"
	Malformed Verdict = "malformed"
	Schema    Verdict = "schema"
	Signature Verdict = "signature"
	Unseal    Verdict = "unseal"
)

// SignCase gives the parts of an envelope, and the bytes that signing them
// must produce.
type SignCase struct {
	Name      string  `json:"name"`
	Builder   bool    `json:"builder"` // the typed builders must give the same bytes
	Secret    string  `json:"secret"`
	ID        string  `json:"id"`
	Sender    string  `json:"sender"`
	Recipient *string `json:"recipient"` // nil for a broadcast
	SentAt    string  `json:"sentAt"`
	Payload   string  `json:"payload"` // JSON text, not always canonical

	Canonical string `json:"canonical"` // the signed text
	Signature string `json:"signature"`
	Wire      string `json:"wire"`
}

// VerifyCase gives an envelope and a secret, and the verdict on opening it.
type VerifyCase struct {
	Name   string `json:"name"`
	Secret string `json:"secret"`
	Wire   string `json:"wire"` // the exact bytes, also where the file has wireHex

	Reference string  `json:"reference"` // TypeScript's verdict: valid, invalid or throws
	Want      Verdict `json:"want"`
	Canonical string  `json:"canonical"` // the signed text, where Want is OK
}

// ExtensionCase is like a VerifyCase, for Ed25519 and sealed payloads. The
// verifier holds either Secret or Ed25519Public. Absent keys are nil.
type ExtensionCase struct {
	Name          string `json:"name"`
	Secret        string `json:"secret"`
	Ed25519Public []byte `json:"ed25519Public"`
	Ed25519Seed   []byte `json:"ed25519Seed"`   // signing with it must give Wire
	X25519Private []byte `json:"x25519Private"` // the reader's key, for a sealed case
	Wire          string `json:"wire"`

	Want      Verdict `json:"want"`
	Canonical string  `json:"canonical"` // the signed text, or the box's content
}

// Sign returns the cases of sign.jsonl.
func Sign() []SignCase { return must(decodeLines[SignCase](read("sign.jsonl"))) }

// Verify returns the cases of verify.jsonl.
func Verify() []VerifyCase { return must(decodeVerify(read("verify.jsonl"))) }

// Extensions returns the cases of extensions.jsonl.
func Extensions() []ExtensionCase { return must(decodeLines[ExtensionCase](read("extensions.jsonl"))) }

// Size names a file of traffic.
type Size string

// The sizes of traffic.
const (
	Small  Size = "small"  // about 340 B an envelope
	Medium Size = "medium" // about 2 kB
	Large  Size = "large"  // about 73 kB
)

// TrafficSecret is the secret with which all traffic is signed.
const TrafficSecret = "conformance-secret-do-not-use"

// Traffic returns valid envelopes of one size, without their line endings.
// It panics unless size is Small, Medium or Large.
func Traffic(size Size) [][]byte {
	var envelopes [][]byte
	for line := range bytes.Lines(read("traffic-" + string(size) + ".jsonl")) {
		envelopes = append(envelopes, slices.Clip(bytes.TrimSuffix(line, []byte("\n"))))
	}
	return envelopes
}

func read(file string) []byte { return must(FS.ReadFile(file)) }

// must panics where the embedded files are at fault, which tests rule out.
func must[T any](value T, err error) T {
	if err != nil {
		panic("vectors: " + err.Error())
	}
	return value
}
