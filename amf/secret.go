package amf

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"strings"
	"sync"
)

// Secret is a shared secret, which both signs and verifies with HMAC-SHA256.
// Whoever can verify with it can also forge. It never prints.
type Secret struct {
	lasting
	states hidden[*sync.Pool] // of *macState
	self   []Key
}

// macState is an HMAC that has absorbed its key, with room for one use.
type macState struct {
	mac       hash.Hash
	sum       [sha256.Size]byte
	signature [2 * sha256.Size]byte
	claimed   [2 * sha256.Size]byte
}

// NewSecret returns the secret whose key is the bytes of text, which must not be
// empty. Make it once and keep it: it saves work from one message to the next.
func NewSecret(text string) (*Secret, error) {
	if text == "" {
		return nil, errors.New("amf: the secret is empty")
	}
	s := &Secret{states: hide(&sync.Pool{New: func() any {
		return &macState{mac: hmac.New(sha256.New, []byte(text))}
	}})}
	s.self = []Key{s}
	return s, nil
}

// String does not show the secret.
func (Secret) String() string { return "amf.Secret(hidden)" }

// KeysOf returns s, for any sender.
func (s *Secret) KeysOf(string) ([]Key, error) {
	if s == nil || s.states == nil {
		return nil, errNoKey
	}
	return s.self, nil
}

// compute returns a state that holds the signature of digest. The caller puts it back.
func (s *Secret) compute(digest [sha256.Size]byte) *macState {
	state := s.states().Get().(*macState)
	state.sum = digest
	state.mac.Reset()
	state.mac.Write(state.sum[:])
	hex.Encode(state.signature[:], state.mac.Sum(state.sum[:0]))
	return state
}

func (*Secret) signatureSize() int { return 2 * sha256.Size }

func (s *Secret) appendSignature(dst []byte, digest [sha256.Size]byte) ([]byte, error) {
	if s == nil || s.states == nil {
		return nil, errNoKey
	}
	state := s.compute(digest)
	dst = append(dst, state.signature[:]...)
	s.states().Put(state)
	return dst, nil
}

func (s *Secret) verify(digest [sha256.Size]byte, signature string) error {
	if s == nil || s.states == nil {
		return errNoKey
	}
	if strings.HasPrefix(signature, ed25519Prefix) {
		return errWantHMAC
	}
	state := s.compute(digest)
	copy(state.claimed[:], signature)
	equal := hmac.Equal(state.signature[:], state.claimed[:])
	s.states().Put(state)
	if !equal || len(signature) != len(state.claimed) {
		return errMismatch
	}
	return nil
}
