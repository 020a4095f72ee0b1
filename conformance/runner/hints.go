package runner

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/internal/quirk"
)

// A hint is a likely cause, a colon, and the rule that it breaks.
const (
	hintOrder      = "member order: members keep their order of arrival and are never sorted, but array-index names come first, ascending"
	hintHTML       = "HTML escaping: <, >, &, U+2028 and U+2029 stay as they are"
	hintEscaping   = `string escaping: only ", \, control characters and lone surrogates are escaped, in lower-case hex`
	hintSurrogates = `lone surrogates: they are written as \udXXX, never replaced`
	hintNumbers    = "number spelling: a number is a double in ECMAScript's shortest form, so 1.0 is 1, and 1e-07 is 1e-7"
	hintSpace      = "white space: there is none between tokens"
	hintNull       = "dropped null: a member that is null is signed, and differs from an absent one"

	hintHexDigest         = "hex digest: sign the digest's 32 raw bytes, not its 64 hex digits"
	hintNoDigest          = "no digest: sign the SHA-256 of the signed text, not the text itself"
	hintNoContext         = "no context: Ed25519 signs AMF-Ed25519-v1, a zero byte, and then the digest"
	hintHexSecret         = "decoded secret: the key is the secret's UTF-8 bytes, even if it looks like hex"
	hintSignatureSpelling = "signature spelling: it is lower-case hex, after ed25519: for Ed25519"
	hintUnexplained       = "unknown text or key: no common mistake gives this signature; answer with signedText to see the texts compared"
	hintEnvelope          = "envelope spelling: write amf, id, sender, recipient, sentAt, payload and signature, spelt as in the signed text"
	hintBox               = "sealed box: data.box is crypto_box_seal of the signed text, in padded standard base64"

	hintUnverified      = "signature not checked: any other key, and any change to the signed text, must be refused"
	hintRawBytes        = "raw bytes verified: parse the envelope and write the signed text anew, since the wire may be respelt"
	hintTooStrict       = "too strict: unknown members, lone surrogates, any JSON spelling and any RFC 3339 timestamp are valid"
	hintReason          = "order of checks: the first of malformed, schema, signature and unseal to fail is the reason"
	hintUnchecked       = "signing unchecked: refuse to sign whatever opening would refuse"
	hintBigInteger      = "integer changed: refuse an integer that the signed text would turn into another"
	hintEmptySecret     = "empty secret: refuse it, since anyone can sign with it"
	hintSealedBroadcast = "sealed broadcast: a broadcast has no recipient to seal to"

	hintHang     = "hang: flush standard output after each line, or raise the timeout"
	hintStart    = "no adapter: the command must keep running, and answer each line of its standard input"
	hintCrash    = "crash: catch the fault, and answer with refused or failed"
	hintProtocol = "adapter protocol: write one response a request to standard output, as adapter.json defines, and logs to standard error"
)

// acceptanceHints are for an adapter that accepts what it must refuse.
var acceptanceHints = map[adapter.Reason]string{
	adapter.ReasonMalformed: "lenient parser: refuse invalid UTF-8, a repeated member name, and a number beyond a double's range",
	adapter.ReasonSchema:    "schema not checked: validate the envelope and its payload, with formats asserted",
	adapter.ReasonSignature: hintUnverified,
	adapter.ReasonUnseal:    "box not checked: it must open, and hold the id, sender, recipient and sentAt of its envelope",
}

func hintsOf(quirks quirk.Set) (hints []string) {
	for _, cause := range []struct {
		quirks quirk.Set
		hint   string
	}{
		{quirk.SortsPayload | quirk.SortsAll | quirk.SortsContent | quirk.SortsPayloadTop | quirk.LeavesIndexes, hintOrder},
		{quirk.EscapesHTML | quirk.EscapesSeparators, hintHTML},
		{quirk.EscapesNonASCII | quirk.EscapesSlash, hintEscaping},
		{quirk.ReplacesSurrogates, hintSurrogates},
		{quirk.WritesPointZero | quirk.PadsExponent | quirk.KeepsNumbers, hintNumbers},
		{quirk.AddsSpaces, hintSpace},
		{quirk.DropsPayloadNulls | quirk.DropsAllNulls | quirk.DropsContentNull | quirk.DropsNullRecipient, hintNull},
	} {
		if quirks.Has(cause.quirks) {
			hints = append(hints, cause.hint)
		}
	}
	return hints
}

var (
	token           = regexp.MustCompile(`"(?:[^"\\]|\\.)*":?|[-+.0-9eE]+|[a-z]+|\s+|.`)
	htmlEscape      = regexp.MustCompile(`(?i)^\\u(003c|003e|0026|2028|2029)`)
	surrogateEscape = regexp.MustCompile(`^\\ud[89a-f]`)
	nullMember      = regexp.MustCompile(`^,?"(?:[^"\\]|\\.)*":null`)
	stringUnit      = regexp.MustCompile(`(?s)\\u....|\\.|.`)
)

// hintsAt judges by the first difference alone, for a text that no set of quirks gives.
func hintsAt(want, got []byte) []string {
	offset := firstDifference(want, got)
	start, wanted := pieceAt(token, want, offset)
	_, found := pieceAt(token, got, offset)
	switch {
	case wanted == "" || found == "":
		return nil
	case strings.TrimSpace(found) == "":
		return []string{hintSpace}
	case nullMember.Match(want[start:]) && bytes.Count(got, []byte(":null")) < bytes.Count(want, []byte(":null")):
		return []string{hintNull}
	case strings.HasSuffix(wanted, `":`) && bytes.Contains(got[start:], []byte(wanted)):
		return []string{hintOrder}
	case isNumber(found) && (isNumber(wanted) || start > 0 && isNumber(string(want[start-1]))):
		return []string{hintNumbers}
	case wanted[0] == '"' && found[0] == '"':
		return hintsInString(want[start:], got[start:], offset-start)
	}
	return nil
}

func hintsInString(want, got []byte, offset int) []string {
	_, wanted := pieceAt(stringUnit, want, offset)
	_, found := pieceAt(stringUnit, got, offset)
	switch {
	case htmlEscape.MatchString(found):
		return []string{hintHTML}
	case surrogateEscape.MatchString(wanted) && !strings.EqualFold(wanted, found):
		return []string{hintSurrogates}
	case wanted[0] == '\\' || found[0] == '\\':
		return []string{hintEscaping}
	}
	return nil
}

// pieceAt returns the match of pieces that holds offset, and where it starts.
func pieceAt(pieces *regexp.Regexp, text []byte, offset int) (start int, piece string) {
	for start < len(text) {
		span := pieces.FindIndex(text[start:])
		if start+span[1] > offset {
			return start, string(text[start : start+span[1]])
		}
		start += span[1]
	}
	return start, ""
}

func isNumber(token string) bool { return strings.Trim(token, "-+.0123456789eE") == "" }
