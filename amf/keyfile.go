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
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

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

func hexKey(file []byte) ([]byte, bool) {
	raw, err := hex.DecodeString(string(bytes.TrimSpace(fileText(file))))
	return raw, err == nil && len(raw) > 0
}

// findKey returns the first key of type K among the PEM blocks of a file.
func findKey[K any](file []byte, wanted string) (none K, _ error) {
	found := "no PEM block"
	for block, rest := pem.Decode(fileText(file)); block != nil; block, rest = pem.Decode(rest) {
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
