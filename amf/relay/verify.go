package relay

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

// openFresh verifies an envelope that was sent about now.
func openFresh(wire []byte, keys amf.Keys, now time.Time) (*amf.Message, *refusal) {
	m, err := amf.Open(wire, keys, amf.KeepSealed(), amf.At(now))
	if err != nil {
		return nil, refusalToOpen(err)
	}
	if sentAt := m.SentAt(); sentAt.Before(now.Add(-protocol.MaxSkew)) || sentAt.After(now.Add(protocol.MaxSkew)) {
		detail := fmt.Sprintf("sentAt is more than %v from the relay's time, %s", protocol.MaxSkew, now.UTC().Format(time.RFC3339))
		return nil, refuse(http.StatusUnauthorized, "sent-at", detail)
	}
	return m, nil
}

// refusalToOpen says no more of a signature than a stranger may know.
func refusalToOpen(err error) *refusal {
	switch {
	case errors.Is(err, amf.ErrTooLarge):
		return tooLarge("the envelope", amf.DefaultMaxSize)
	case errors.Is(err, amf.ErrMalformed):
		return refuse(http.StatusBadRequest, "malformed", err.Error())
	case errors.Is(err, amf.ErrUnknownSender):
		return refuse(http.StatusUnauthorized, "unknown-sender", "the relay's keyring has no key for the sender")
	case errors.Is(err, amf.ErrKeyExpired):
		return refuse(http.StatusUnauthorized, "signature", "the sender's key has expired")
	case errors.Is(err, amf.ErrSignature):
		return refuse(http.StatusUnauthorized, "signature", "no key of the sender verifies the signature")
	}
	return refuse(http.StatusBadRequest, "schema", err.Error())
}

func isLogin(m *amf.Message) bool {
	event, ok := m.Payload().(*amf.Event)
	return ok && event.Topic == protocol.LoginTopic
}
