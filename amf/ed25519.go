package amf

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	ed25519Prefix = "ed25519:"
	// ed25519Context keeps a signature on a message from meaning anything else.
	ed25519Context = "AMF-Ed25519-v1\x00"
)

func ed25519Input(digest [sha256.Size]byte) []byte {
	input := make([]byte, 0, len(ed25519Context)+sha256.Size)
	return append(append(input, ed25519Context...), digest[:]...)
}

// PrivateKey signs with Ed25519. It never prints.
type PrivateKey struct {
	signer hidden[crypto.Signer]
	public *PublicKey
}

// NewPrivateKey wraps an [ed25519.PrivateKey], or any signer that holds one
// elsewhere, such as in a KMS.
func NewPrivateKey(signer crypto.Signer) (*PrivateKey, error) {
	if signer == nil {
		return nil, errNoKey
	}
	if key, ok := signer.(ed25519.PrivateKey); ok && len(key) != ed25519.PrivateKeySize {
		return nil, fmt.Errorf("amf: an ed25519.PrivateKey has %d bytes, not %d; for a seed, use ed25519.NewKeyFromSeed", ed25519.PrivateKeySize, len(key))
	}
	raw, ok := signer.Public().(ed25519.PublicKey)
	if !ok {
		return nil, fmt.Errorf("amf: the signer's public key is a %T, not an ed25519.PublicKey", signer.Public())
	}
	public, err := NewPublicKey(raw)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{signer: hide(signer), public: public}, nil
}

// Public returns the key that verifies what k signs.
func (k *PrivateKey) Public() *PublicKey { return k.public }

// String does not show the key.
func (PrivateKey) String() string { return "amf.PrivateKey(hidden)" }

func (*PrivateKey) signatureSize() int { return len(ed25519Prefix) + 2*ed25519.SignatureSize }

func (k *PrivateKey) appendSignature(dst []byte, digest [sha256.Size]byte) ([]byte, error) {
	if k == nil || k.signer == nil {
		return nil, errNoKey
	}
	signature, err := k.signer().Sign(rand.Reader, ed25519Input(digest), crypto.Hash(0))
	if err != nil {
		return nil, fmt.Errorf("amf: signing: %w", err)
	}
	if len(signature) != ed25519.SignatureSize {
		return nil, fmt.Errorf("amf: the signer gave %d bytes, but an Ed25519 signature has %d", len(signature), ed25519.SignatureSize)
	}
	return hex.AppendEncode(append(dst, ed25519Prefix...), signature), nil
}

// PublicKey verifies Ed25519 signatures.
type PublicKey struct {
	lasting
	key ed25519.PublicKey
}

// smallOrder lists the y coordinates, in every encoding, of the points whose
// order divides 8. Anyone can sign for such a key, and all zeros is one.
var smallOrder = []string{
	"0000000000000000000000000000000000000000000000000000000000000000",
	"0100000000000000000000000000000000000000000000000000000000000000",
	"26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
	"c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
	"ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
	"edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
	"eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
}

// NewPublicKey returns the key with the given 32 bytes.
func NewPublicKey(key ed25519.PublicKey) (*PublicKey, error) {
	if len(key) != ed25519.PublicKeySize {
		return nil, fmt.Errorf("amf: an Ed25519 public key has %d bytes, not %d", ed25519.PublicKeySize, len(key))
	}
	y := slices.Clone(key)
	y[len(y)-1] &= 0x7f
	if slices.Contains(smallOrder, hex.EncodeToString(y)) {
		return nil, errors.New("amf: the Ed25519 public key is of small order, so anyone could sign for it")
	}
	return &PublicKey{key: slices.Clone(key)}, nil
}

// String returns the key in hex, as a keyring holds it.
func (k *PublicKey) String() string { return hex.EncodeToString(k.key) }

// KeysOf returns k, for any sender.
func (k *PublicKey) KeysOf(string) ([]Key, error) {
	if k == nil || k.key == nil {
		return nil, errNoKey
	}
	return []Key{k}, nil
}

func (k *PublicKey) verify(digest [sha256.Size]byte, signature string) error {
	if k == nil || k.key == nil {
		return errNoKey
	}
	digits, ok := strings.CutPrefix(signature, ed25519Prefix)
	if !ok {
		return errWantEd25519
	}
	raw, err := hex.DecodeString(digits)
	if err != nil || !ed25519.Verify(k.key, ed25519Input(digest), raw) {
		return errMismatch
	}
	return nil
}
