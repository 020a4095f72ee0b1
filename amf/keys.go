package amf

import (
	"crypto/sha256"
	"errors"
	"time"
)

// Signer signs messages. It is a [*Secret] or a [*PrivateKey]; the latter wraps
// any [crypto.Signer], such as a key in a KMS.
type Signer interface {
	appendSignature(dst []byte, digest [sha256.Size]byte) ([]byte, error)
	signatureSize() int
}

// Keys finds the keys that may have signed a sender's message. A [*Keyring] is
// one, and so is a single [Key], which then stands for every sender.
type Keys interface {
	// KeysOf returns no keys for an unknown sender, and an error only if it
	// cannot tell. The sender is not yet verified: it is any text.
	KeysOf(sender string) ([]Key, error)
}

// KeysFunc makes [Keys] of a function.
type KeysFunc func(sender string) ([]Key, error)

// KeysOf calls f.
func (f KeysFunc) KeysOf(sender string) ([]Key, error) { return f(sender) }

// Key verifies signatures of one algorithm, whatever a message claims. It is a
// [*Secret], a [*PublicKey], or what [Expiring] makes of them.
type Key interface {
	Keys
	verify(digest [sha256.Size]byte, signature string) error
	expiry() (notAfter time.Time, expires bool)
}

var (
	errNoKey       = errors.New("amf: the key is nil, or did not come from a constructor")
	errWantHMAC    = errors.New("the signature is by Ed25519, but the key is a shared secret")
	errWantEd25519 = errors.New("the signature is by a shared secret, but the key is an Ed25519 key")
)

// Expiring returns key, good until notAfter by the verifier's clock. See [At].
func Expiring(key Key, notAfter time.Time) Key {
	if earlier, expires := key.expiry(); expires && earlier.Before(notAfter) {
		return key
	}
	return expiringKey{key, notAfter}
}

type expiringKey struct {
	Key
	notAfter time.Time
}

func (k expiringKey) KeysOf(string) ([]Key, error) { return []Key{k}, nil }
func (k expiringKey) expiry() (time.Time, bool)    { return k.notAfter, true }

// lasting is part of the keys that do not expire.
type lasting struct{}

func (lasting) expiry() (time.Time, bool) { return time.Time{}, false }

// hidden holds key material or plaintext. What a closure captures is out of reach of
// reflection, so no printer, logger or encoder can show it.
type hidden[T any] func() T

func hide[T any](value T) hidden[T] { return func() T { return value } }
