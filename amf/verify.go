package amf

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// Verify gives the verdict of [Open] with [KeepSealed], without decoding the
// message. It suits a program that only audits envelopes.
func Verify(wire []byte, keys Keys, options ...OpenOption) error {
	if keys == nil {
		return errNoKey
	}
	settings := newOpenSettings(options)
	d, err := parseAsSigned(wire, settings.limits, validateEnvelope)
	if err != nil {
		return err
	}
	found := findMembers(d)
	_, err = verify(d, &found, keys, &settings)
	d.Release()
	return err
}

// verify checks the signature of a valid, stringified envelope.
func verify(d *jsonrt.Doc, found *members, keys Keys, settings *openSettings) (digest [sha256.Size]byte, err error) {
	if err := found.require(signatureMember + 1); err != nil {
		return digest, refuse(ErrSchema, err)
	}
	parts := found.borrowParts(d)
	digest = parts.digest()
	return digest, checkSignature(d.String(found[senderMember]), d.Text(found[signatureMember]), digest, keys, settings)
}

func (p *signedParts) digest() [sha256.Size]byte {
	b := newBuffer()
	b.text = p.appendSignedText(b.text)
	digest := sha256.Sum256(b.text)
	b.release()
	return digest
}

var errMismatch = errors.New("the signature does not match: the message was changed, or was signed with another key")

func checkSignature(sender, signature string, digest [sha256.Size]byte, keys Keys, settings *openSettings) error {
	candidates, err := keys.KeysOf(sender)
	if err != nil {
		return fmt.Errorf("amf: looking up the keys of %s: %w", quote(sender), err)
	}
	if len(candidates) == 0 {
		return refuse(ErrSignature, fmt.Errorf("%w %s", ErrUnknownSender, quote(sender)))
	}
	var cause error
	for _, key := range candidates {
		if key == nil {
			return errNoKey
		}
		err := key.verify(digest, signature)
		if err == nil {
			notAfter, expires := key.expiry()
			if !expires || !settings.now().After(notAfter) {
				return nil
			}
			err = fmt.Errorf("%w: it was good until %s", ErrKeyExpired, notAfter.Format(time.RFC3339Nano))
		}
		if cause == nil || relevance(err) > relevance(cause) {
			cause = err
		}
	}
	return refuse(ErrSignature, cause)
}

// relevance ranks the failures of a sender's keys by how well they explain a refusal.
func relevance(failure error) int {
	switch {
	case errors.Is(failure, errWantHMAC), errors.Is(failure, errWantEd25519):
		return 0
	case errors.Is(failure, errMismatch):
		return 1
	case errors.Is(failure, ErrKeyExpired):
		return 3
	}
	return 2
}

// quote makes text from a message short and safe to print.
func quote(text string) string {
	const longest = 100
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return fmt.Sprintf("%q", text)
}
