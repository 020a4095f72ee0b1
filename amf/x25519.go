package amf

import (
	"crypto/ecdh"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/crypto/nacl/box"
)

const x25519Size = 32

// SealKey is an agent's X25519 public key, to which payloads are sealed.
type SealKey struct {
	key *[x25519Size]byte
}

// probe is any private key: agreeing on a secret with it fails just for the
// public keys of small order.
var probe = sync.OnceValues(func() (*ecdh.PrivateKey, error) {
	return ecdh.X25519().GenerateKey(rand.Reader)
})

// NewSealKey returns the key with the given 32 bytes.
func NewSealKey(key []byte) (*SealKey, error) {
	public, err := ecdh.X25519().NewPublicKey(key)
	if err != nil {
		return nil, fmt.Errorf("amf: an X25519 public key has %d bytes, not %d", x25519Size, len(key))
	}
	private, err := probe()
	if err != nil {
		return nil, fmt.Errorf("amf: %w", err)
	}
	if _, err := private.ECDH(public); err != nil {
		return nil, errors.New("amf: the X25519 public key is of small order, so anyone could open what is sealed to it")
	}
	return &SealKey{key: (*[x25519Size]byte)(public.Bytes())}, nil
}

// String returns the key in hex, as a keyring holds it.
func (k *SealKey) String() string { return hex.EncodeToString(k.key[:]) }

// sealBytes returns a NaCl sealed box, which is box.AnonymousOverhead bytes longer.
func (k *SealKey) sealBytes(plaintext []byte) ([]byte, error) {
	if k == nil || k.key == nil {
		return nil, errors.New("amf: there is no key to seal to")
	}
	return box.SealAnonymous(nil, plaintext, k.key, rand.Reader)
}

// UnsealKey is an agent's X25519 private key, which opens what was sealed to
// it. It never prints.
type UnsealKey struct {
	key    hidden[*[x25519Size]byte]
	public *SealKey
}

// NewUnsealKey returns the key with the given 32 bytes. Any random ones will do.
func NewUnsealKey(key []byte) (*UnsealKey, error) {
	private, err := ecdh.X25519().NewPrivateKey(key)
	if err != nil {
		return nil, fmt.Errorf("amf: an X25519 private key has %d bytes, not %d", x25519Size, len(key))
	}
	return &UnsealKey{
		key:    hide((*[x25519Size]byte)(private.Bytes())),
		public: &SealKey{key: (*[x25519Size]byte)(private.PublicKey().Bytes())},
	}, nil
}

// Public returns the key to which others seal.
func (k *UnsealKey) Public() *SealKey { return k.public }

// String does not show the key.
func (UnsealKey) String() string { return "amf.UnsealKey(hidden)" }

// unsealBytes opens a NaCl sealed box with the first of keys that fits.
func unsealBytes(sealed []byte, keys []*UnsealKey) ([]byte, error) {
	if len(keys) == 0 {
		return nil, refuse(ErrUnseal, errors.New("the content is sealed, and no key was given to unseal it"))
	}
	for _, k := range keys {
		if k == nil || k.key == nil {
			return nil, errNoKey
		}
		if plaintext, ok := box.OpenAnonymous(nil, sealed, k.public.key, k.key()); ok {
			return plaintext, nil
		}
	}
	return nil, refuse(ErrUnseal, errors.New("the box does not open: it was sealed to another key, or is damaged"))
}
