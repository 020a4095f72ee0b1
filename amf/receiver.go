package amf

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"
)

// The times that apply where a [ReceiverConfig] sets no other.
const (
	DefaultMaxAge           = 5 * time.Minute
	DefaultMaxSkew          = 5 * time.Minute
	DefaultRedeliveryWindow = time.Hour
)

// The reasons for which a [Receiver] refuses a message that [Open] accepts.
const (
	// ErrRecipient is for a message that is addressed to another agent.
	ErrRecipient Reason = "recipient"
	// ErrStale is for a message that is older than [ReceiverConfig.MaxAge].
	ErrStale Reason = "stale"
	// ErrFuture is for a message that is dated past [ReceiverConfig.MaxSkew].
	ErrFuture Reason = "future"
	// ErrNotSealed is for a readable message where sealing is required.
	ErrNotSealed Reason = "not-sealed"
	// ErrIDReused is for a message with the sender and id of another.
	ErrIDReused Reason = "id-reused"
	// ErrDeclined is for a handler to return, or wrap, to refuse a message for good.
	ErrDeclined Reason = "declined"
)

// ReceiverConfig describes a [Receiver]. Only ID and Keys are required.
type ReceiverConfig struct {
	// ID is the agent that receives. Broadcasts are accepted too.
	ID string
	// Keys verify the senders.
	Keys Keys
	// Signer signs the replies of handlers.
	Signer Signer

	// UnsealKeys open sealed payloads.
	UnsealKeys []*UnsealKey
	// RequireSealed refuses all that is not sealed, and so every broadcast.
	RequireSealed bool
	// SealKeyOf gives the key that seals the reply to an agent's sealed message,
	// or nil. It is needed only if Keys is not a [*Keyring] that holds those keys.
	SealKeyOf func(agent string) *SealKey
	// ReplyInClear lets the reply to a sealed message go unsealed if no such key is known.
	ReplyInClear bool

	// MaxAge is how long after its sentAt a message may arrive.
	MaxAge time.Duration
	// MaxSkew is how far ahead of its arrival a message may be dated.
	MaxSkew time.Duration
	// RedeliveryWindow is how long a message from a queue is remembered after it
	// was last seen. See [Delivery.AcceptedAt].
	RedeliveryWindow time.Duration
	// Replays remembers messages. The default is a new [MemoryReplayStore].
	Replays ReplayStore

	// Limits bounds messages and replies.
	Limits Limits
	// Logger is told what [Receiver.ServeHTTP] keeps from its client, such as a
	// handler's error. The default is [slog.Default].
	Logger *slog.Logger
}

// Receiver verifies messages, refuses those that are for another agent, stale or
// from the future, and passes each of the rest to one handler, once. See
// [HandleTask], [HandleTopic] and [Handle].
//
// It is an [net/http.Handler]; other transports call [Receiver.Receive]. It is
// safe for concurrent use, and handlers may run at the same time.
type Receiver struct {
	config ReceiverConfig
	router router
}

// NewReceiver returns a receiver that has no handlers yet.
func NewReceiver(config ReceiverConfig) (*Receiver, error) {
	switch {
	case config.ID == "":
		return nil, errors.New("amf: a receiver needs the ID of its agent")
	case config.Keys == nil:
		return nil, errors.New("amf: a receiver needs Keys to verify with")
	case config.RequireSealed && len(config.UnsealKeys) == 0:
		return nil, errors.New("amf: a receiver that requires sealing needs UnsealKeys")
	case min(config.MaxAge, config.MaxSkew, config.RedeliveryWindow) < 0:
		return nil, errors.New("amf: MaxAge, MaxSkew and RedeliveryWindow cannot be negative")
	}
	config.UnsealKeys = slices.Clone(config.UnsealKeys)
	config.MaxAge = cmp.Or(config.MaxAge, DefaultMaxAge)
	config.MaxSkew = cmp.Or(config.MaxSkew, DefaultMaxSkew)
	config.RedeliveryWindow = cmp.Or(config.RedeliveryWindow, DefaultRedeliveryWindow)
	if config.Replays == nil {
		config.Replays = new(MemoryReplayStore)
	}
	return &Receiver{config: config}, nil
}

// admit makes the checks that need no state. It returns the message whenever
// its signature is good.
func (r *Receiver) admit(wire []byte, arrival time.Time) (*Message, error) {
	m, err := Open(wire, r.config.Keys, r.config.Limits, At(arrival), KeepSealed())
	if err != nil {
		return nil, err
	}
	switch sentAt := m.SentAt(); {
	case !m.IsBroadcast() && m.recipient != r.config.ID:
		return m, refuse(ErrRecipient, fmt.Errorf("the message is for %s", quote(m.recipient)))
	case sentAt.Before(arrival.Add(-r.config.MaxAge)):
		return m, refuse(ErrStale, untimely(m, r.config.MaxAge, "before", arrival))
	case sentAt.After(arrival.Add(r.config.MaxSkew)):
		return m, refuse(ErrFuture, untimely(m, r.config.MaxSkew, "after", arrival))
	case m.sealed:
		return m, r.unseal(m)
	case r.config.RequireSealed:
		return m, refuse(ErrNotSealed, errors.New("only sealed messages are accepted"))
	}
	return m, nil
}

func untimely(m *Message, limit time.Duration, side string, arrival time.Time) error {
	return fmt.Errorf("sentAt %s is more than %v %s the message's arrival at %s", quote(string(m.sentAt)), limit, side, timestampOf(arrival))
}

func (r *Receiver) unseal(m *Message) error {
	err := m.unseal(r.config.Keys, &openSettings{limits: r.config.Limits, unsealKeys: r.config.UnsealKeys})
	if err == nil && r.config.SealKeyOf != nil {
		m.inside().replyKey = r.config.SealKeyOf(m.sender)
	}
	return err
}

// replyOptions returns how to sign a reply to m, or why there can be none.
func (r *Receiver) replyOptions(m *Message) ([]SignOption, error) {
	switch {
	case r.config.Signer == nil:
		return nil, errors.New("amf: the receiver has no Signer to reply with")
	case !m.sealed || m.replyKey() != nil:
		return []SignOption{r.config.Limits}, nil
	case r.config.ReplyInClear:
		return []SignOption{r.config.Limits, ReplyInClear()}, nil
	}
	return nil, fmt.Errorf("amf: the message was sealed, but no key is known to seal a reply to %s; set SealKeyOf or ReplyInClear", quote(m.sender))
}
