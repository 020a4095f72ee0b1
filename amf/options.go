package amf

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// The limits that apply where [Limits] sets no other.
const (
	DefaultMaxSize  = 16 << 20
	DefaultMaxDepth = jsonrt.MaxDepth
)

// Limits bounds an envelope. It is both a [SignOption] and an [OpenOption].
// A field that is zero keeps its default.
type Limits struct {
	// MaxSize is the length of the longest envelope, in bytes.
	MaxSize int
	// MaxDepth is how deep arrays and objects may nest, the envelope included.
	// It is held to 100,000, well inside what a goroutine's stack takes.
	MaxDepth int
}

func (l Limits) depth() int { return min(cmp.Or(l.MaxDepth, DefaultMaxDepth), 100_000) }

func (l Limits) checkSize(size int) error {
	if limit := cmp.Or(l.MaxSize, DefaultMaxSize); size > limit {
		return refuse(ErrMalformed, fmt.Errorf("%w of %d bytes", ErrTooLarge, limit))
	}
	return nil
}

func (l Limits) applyToSign(s signSettings) signSettings { s.limits = l; return s }
func (l Limits) applyToOpen(s openSettings) openSettings { s.limits = l; return s }

// SignOption changes how a message is signed.
type SignOption interface {
	applyToSign(signSettings) signSettings
}

// Settings are passed by value, which keeps them off the heap.
type signSettings struct {
	limits   Limits
	id       *string
	sentAt   *Timestamp
	metadata []metadataEntry
	// sealKey finds the key of the recipient. It is nil unless sealing.
	sealKey func(recipient string) *SealKey
	// replyInClear lets the reply to a sealed message go unsealed.
	replyInClear bool
	clearBlobs   bool
}

type signOption func(signSettings) signSettings

func (o signOption) applyToSign(s signSettings) signSettings { return o(s) }

func newSignSettings(options []SignOption) (s signSettings) {
	for _, option := range options {
		s = option.applyToSign(s)
	}
	return s
}

// WithID sets the id of a message, which is otherwise a random UUID.
func WithID(id string) SignOption {
	return signOption(func(s signSettings) signSettings { s.id = &id; return s })
}

// WithSentAt sets the time of a message, which is otherwise the present.
func WithSentAt[T Instant](instant T) SignOption {
	sentAt := timestampOf(instant)
	return signOption(func(s signSettings) signSettings { s.sentAt = &sentAt; return s })
}

// WithMetadata sets one member of the payload's metadata to any Go value,
// beside those that the payload has. [MetadataValue] reads it.
func WithMetadata(name string, value any) SignOption {
	return signOption(func(s signSettings) signSettings {
		s.metadata = append(s.metadata, metadataEntry{name, value})
		return s
	})
}

// SealTo encrypts the payload, its metadata included, so that only the holder
// of the matching [UnsealKey] can read it. A nil key is an error, as is a broadcast.
func SealTo(key *SealKey) SignOption {
	return sealBy(func(string) *SealKey { return key })
}

// SealToRecipient is [SealTo] with the recipient's key in keyring.
func SealToRecipient(keyring *Keyring) SignOption {
	return sealBy(keyring.sealKeyOf)
}

func sealBy(find func(recipient string) *SealKey) SignOption {
	return signOption(func(s signSettings) signSettings { s.sealKey = find; return s })
}

// ReplyInClear lets [Message.Reply] answer a sealed message without sealing.
func ReplyInClear() SignOption {
	return signOption(func(s signSettings) signSettings { s.replyInClear = true; return s })
}

// AllowClearBlobs lets a sealed payload refer to blobs that are not sealed,
// which whoever can read the store can read. See [AttachSealed].
func AllowClearBlobs() SignOption {
	return signOption(func(s signSettings) signSettings { s.clearBlobs = true; return s })
}

// OpenOption changes how a message is opened.
type OpenOption interface {
	applyToOpen(openSettings) openSettings
}

type openSettings struct {
	limits     Limits
	at         *time.Time
	unsealKeys []*UnsealKey
	keepSealed bool
}

type openOption func(openSettings) openSettings

func (o openOption) applyToOpen(s openSettings) openSettings { return o(s) }

func newOpenSettings(options []OpenOption) (s openSettings) {
	for _, option := range options {
		s = option.applyToOpen(s)
	}
	return s
}

func (s *openSettings) now() time.Time {
	if s.at != nil {
		return *s.at
	}
	return time.Now()
}

// At judges the expiry of keys at t, not at present. Pass a time that you
// trust, such as when an archive was made; never sentAt, which the signer chooses.
func At(t time.Time) OpenOption {
	return openOption(func(s openSettings) openSettings { s.at = &t; return s })
}

// UnsealWith gives the keys that open sealed payloads, which are tried in turn.
// Messages that are not sealed open as before; see [Message.Sealed].
func UnsealWith(keys ...*UnsealKey) OpenOption {
	return openOption(func(s openSettings) openSettings {
		if s.unsealKeys == nil {
			s.unsealKeys = keys
		} else {
			s.unsealKeys = slices.Concat(s.unsealKeys, keys)
		}
		return s
	})
}

// KeepSealed verifies a sealed message without reading it, as a relay does.
// Its payload is then the [Event] that holds the box.
func KeepSealed() OpenOption {
	return openOption(func(s openSettings) openSettings { s.keepSealed = true; return s })
}
