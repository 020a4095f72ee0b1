package amf

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const pemOpener = "-----BEGIN "

// aroundSecret matches the blank lines and the line ending around a secret.
var aroundSecret = regexp.MustCompile(`^\s*$|^\s*[\r\n]|[\r\n]\s*$`)

// ParseSecret reads a shared secret from a text file. A byte-order mark, and the
// blank lines and line ending around the secret, are dropped. Spaces on its own
// line are part of it.
func ParseSecret(file []byte) (*Secret, error) {
	text := fileText(file)
	switch {
	case bytes.Contains(text, []byte(pemOpener)):
		return nil, errors.New("amf: this is a PEM key, not a shared secret")
	case !isText(text):
		return nil, errors.New("amf: the secret is not text in UTF-8, or in UTF-16 with a byte-order mark")
	}
	return NewSecret(string(aroundSecret.ReplaceAll(text, nil)))
}

// ParsePrivateKey reads an Ed25519 key in PKCS #8 PEM, as "amf keygen" and
// "openssl genpkey -algorithm ed25519" write it.
func ParsePrivateKey(file []byte) (*PrivateKey, error) {
	key, err := findKey[ed25519.PrivateKey](file, "an Ed25519 private key")
	if err != nil {
		return nil, err
	}
	return NewPrivateKey(key)
}

// ParsePublicKey reads an Ed25519 public key in PEM, or as 64 hex digits.
func ParsePublicKey(file []byte) (*PublicKey, error) {
	if raw, ok := hexKey(file); ok {
		return NewPublicKey(raw)
	}
	key, err := findKey[ed25519.PublicKey](file, "an Ed25519 public key")
	if err != nil {
		return nil, err
	}
	return NewPublicKey(key)
}

// ParseUnsealKey reads an X25519 key in PKCS #8 PEM, as "amf keygen --type
// x25519" and "openssl genpkey -algorithm x25519" write it.
func ParseUnsealKey(file []byte) (*UnsealKey, error) {
	key, err := findKey[*ecdh.PrivateKey](file, "an X25519 private key")
	if err != nil {
		return nil, err
	}
	return NewUnsealKey(key.Bytes())
}

// ParseSealKey reads an X25519 public key in PEM, or as 64 hex digits.
func ParseSealKey(file []byte) (*SealKey, error) {
	if raw, ok := hexKey(file); ok {
		return NewSealKey(raw)
	}
	key, err := findKey[*ecdh.PublicKey](file, "an X25519 public key")
	if err != nil {
		return nil, err
	}
	return NewSealKey(key.Bytes())
}

// fileText returns the text of a file in UTF-8, without a byte-order mark.
func fileText(file []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file) // it fails for no input
	return text
}

func isText(text []byte) bool { return utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 }

func hexKey(file []byte) ([]byte, bool) {
	raw, err := hex.DecodeString(string(bytes.TrimSpace(fileText(file))))
	return raw, err == nil && len(raw) > 0
}

// findKey returns the first key of type K among the PEM blocks of a file.
func findKey[K any](file []byte, wanted string) (none K, _ error) {
	// RFC 7468 lets a lone CR end a line, which package pem does not.
	text := []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(fileText(file))))
	found := describeKeyless(text)
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		key, err := parseBlock(block)
		if err != nil {
			found = err.Error()
			continue
		}
		if key, ok := key.(K); ok {
			return key, nil
		}
		found = describeKey(key)
	}
	return none, fmt.Errorf("amf: expected %s, but found %s", wanted, found)
}

// describeKeyless says what text holds, if no PEM block can be read from it.
func describeKeyless(text []byte) string {
	switch {
	case !isText(text):
		return "no PEM block: the file is not text in UTF-8, or in UTF-16 with a byte-order mark"
	case bytes.Contains(text, []byte(pemOpener)):
		return "a PEM block that is indented, cut short or otherwise damaged"
	}
	return "no PEM block"
}

// parseBlock's error says what the block holds instead of a usable key.
func parseBlock(block *pem.Block) (key any, err error) {
	switch block.Type {
	case "PRIVATE KEY":
		key, err = x509.ParsePKCS8PrivateKey(block.Bytes)
	case "PUBLIC KEY":
		key, err = x509.ParsePKIXPublicKey(block.Bytes)
	case "ENCRYPTED PRIVATE KEY":
		return nil, errors.New(`a key under a passphrase; "openssl pkey" removes that`)
	default:
		return nil, fmt.Errorf("a PEM block of type %s", quote(block.Type))
	}
	if err != nil {
		return nil, fmt.Errorf("a key that cannot be read: %w", err)
	}
	return key, nil
}

func describeKey(key any) string {
	switch key.(type) {
	case ed25519.PrivateKey:
		return "an Ed25519 private key, which signs"
	case ed25519.PublicKey:
		return "an Ed25519 public key, which verifies"
	case *ecdh.PrivateKey:
		return "an X25519 private key, which unseals"
	case *ecdh.PublicKey:
		return "an X25519 public key, which seals"
	}
	return "a key of type " + strings.TrimPrefix(fmt.Sprintf("%T", key), "*")
}
