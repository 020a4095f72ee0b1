package runner

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"iter"
	"slices"
	"strings"

	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/internal/goamf"
	"github.com/amfkit/amfkit/conformance/internal/quirk"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// explainSignature finds what text and what scheme give a wrong signature. The
// envelope need not show either: many libraries sign one spelling and send another.
func explainSignature(request *adapter.Sign, signedText []byte, want, got string, r *adapter.Signed) *Failure {
	const wrongText = "it signed another text"
	draft, schemes := goamf.Draft(request), schemesOf(request)
	signatures := newDiff("signature", []byte(want), []byte(got))
	if isRespelt(want, got) {
		return &Failure{Message: "the signature is spelt wrongly", Hints: []string{hintSignatureSpelling}, Diff: signatures}
	}
	shown := textInEnvelope(r.Wire.Decode())
	if r.SignedText != nil {
		shown = r.SignedText.Decode()
	}
	for text := range candidates(draft, shown) {
		i := slices.IndexFunc(schemes, func(s scheme) bool { return s.sign(text) == got })
		if i < 0 {
			continue
		}
		failure := &Failure{Message: "it signed the right text in the wrong way", Diff: signatures}
		if !bytes.Equal(text, signedText) {
			failure = textFailure(wrongText, draft, signedText, text)
		}
		if schemes[i].hint != "" {
			failure.Hints = append(failure.Hints, schemes[i].hint)
		}
		return failure
	}
	if shown != nil && !bytes.Equal(shown, signedText) {
		return textFailure(wrongText, draft, signedText, shown)
	}
	message := "the signature is not that of the signed text " + shorten(string(signedText))
	return &Failure{Message: message, Hints: []string{hintUnexplained}, Diff: signatures}
}

// isRespelt tells whether got is the right signature in other letters.
func isRespelt(want, got string) bool {
	digits := strings.TrimPrefix(want, ed25519Prefix)
	raw, _ := hex.DecodeString(digits)
	got = strings.TrimRight(strings.TrimPrefix(got, ed25519Prefix), "=")
	return strings.EqualFold(got, digits) ||
		got == base64.RawStdEncoding.EncodeToString(raw) || got == base64.RawURLEncoding.EncodeToString(raw)
}

// candidates yields the texts that may have been signed.
func candidates(draft, shown []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if shown != nil && !yield(shown) {
			return
		}
		for _, text := range variants(draft) {
			if !yield(text) {
				return
			}
		}
	}
}

func variants(draft []byte) iter.Seq2[quirk.Set, []byte] {
	return func(yield func(quirk.Set, []byte) bool) {
		if d, err := jsonrt.Parse(draft); err == nil {
			defer d.Release()
			quirk.Variants(d)(yield)
		}
	}
}

// textInEnvelope joins the signed members of wire as they are spelt there. It is nil unless wire is JSON.
func textInEnvelope(wire []byte) []byte {
	d, err := jsonrt.Parse(wire)
	if err != nil {
		return nil
	}
	defer d.Release()
	var members []string
	for _, name := range []string{"id", "sender", "recipient", "sentAt", "payload"} {
		if value := d.Member(d.Root(), name); value != nil {
			members = append(members, `"`+name+`":`+d.Source(value))
		}
	}
	return []byte("{" + strings.Join(members, ",") + "}")
}

// textFailure shows two signed texts, with the quirks that make got of draft.
func textFailure(message string, draft, want, got []byte) *Failure {
	failure := &Failure{Message: message, Diff: newDiff("signed text", want, got)}
	for quirks, text := range variants(draft) {
		if bytes.Equal(text, got) {
			failure.Hints = hintsOf(quirks)
			return failure
		}
	}
	failure.Hints = hintsAt(want, got)
	return failure
}

// scheme is a way to sign a text. The right one has no hint.
type scheme struct {
	hint string
	sign func(text []byte) string
}

const (
	ed25519Prefix  = "ed25519:"
	ed25519Context = "AMF-Ed25519-v1\x00"
)

func schemesOf(request *adapter.Sign) []scheme {
	digest := func(text []byte) []byte { sum := sha256.Sum256(text); return sum[:] }
	common := func(sign func(message []byte) string) []scheme {
		return []scheme{
			{"", func(text []byte) string { return sign(digest(text)) }},
			{hintHexDigest, func(text []byte) string { return sign(hex.AppendEncode(nil, digest(text))) }},
			{hintNoDigest, sign},
		}
	}
	if request.Secret == nil {
		key := ed25519.NewKeyFromSeed(request.Ed25519Seed.Decode())
		bare := func(message []byte) string { return ed25519Prefix + hex.EncodeToString(ed25519.Sign(key, message)) }
		schemes := common(func(message []byte) string { return bare(append([]byte(ed25519Context), message...)) })
		return append(schemes, scheme{hintNoContext, func(text []byte) string { return bare(digest(text)) }})
	}
	schemes := common(func(message []byte) string { return hexMAC([]byte(*request.Secret), message) })
	if key, err := hex.DecodeString(*request.Secret); err == nil {
		schemes = append(schemes, scheme{hintHexSecret, func(text []byte) string { return hexMAC(key, digest(text)) }})
	}
	return schemes
}

func hexMAC(key, message []byte) string {
	mac := hmac.New(sha256.New, key)
	mac.Write(message)
	return hex.EncodeToString(mac.Sum(nil))
}
