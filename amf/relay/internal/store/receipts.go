package store

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"hash"
	"strings"
)

// What a consumer is told on a delivery's reply subject.
var (
	acknowledge = []byte("+ACK")
	redeliver   = []byte("-NAK")
	extend      = []byte("+WPI")
)

var ErrReceipt = errors.New("a receipt was not issued to this agent")

// receipts turns reply subjects into receipts and back. A receipt carries a MAC
// that binds it to one inbox, since the relay will publish to the subject in it.
type receipts struct {
	mac    hash.Hash
	box    Box
	buffer []byte
}

const macSize = 16

func (s *Store) receiptsOf(box Box) *receipts {
	return &receipts{mac: hmac.New(sha256.New, []byte(s.identity.ReceiptKey+string(box))), box: box}
}

// A receipt leaves out the inbox's name, which is half of the subject.
const elidedBox = "~"

func (r *receipts) issue(reply string) string {
	return r.sign(strings.Replace(reply, string(r.box), elidedBox, 1))
}

func (r *receipts) sign(text string) string {
	r.mac.Reset()
	r.buffer = append(r.buffer[:0], text...)
	r.mac.Write(r.buffer)
	r.buffer = r.mac.Sum(r.buffer)
	return base64.RawURLEncoding.EncodeToString(r.buffer[:len(text)+macSize])
}

func (r *receipts) redeem(receipt string) (reply string, ok bool) {
	raw, err := base64.RawURLEncoding.DecodeString(receipt)
	if err != nil || len(raw) <= macSize {
		return "", false
	}
	text := string(raw[:len(raw)-macSize])
	return strings.Replace(text, elidedBox, string(r.box), 1), hmac.Equal([]byte(r.sign(text)), []byte(receipt))
}

// Acknowledge ends the delivery of messages. It does nothing unless all receipts are the agent's.
func (s *Store) Acknowledge(ctx context.Context, box Box, receipts []string) error {
	return s.tell(ctx, box, receipts, acknowledge)
}

// Extend restarts the time to acknowledge messages.
func (s *Store) Extend(ctx context.Context, box Box, receipts []string) error {
	return s.tell(ctx, box, receipts, extend)
}

func (s *Store) tell(ctx context.Context, box Box, receipts []string, verdict []byte) error {
	issuer := s.receiptsOf(box)
	replies := make([]string, len(receipts))
	for i, receipt := range receipts {
		var ok bool
		if replies[i], ok = issuer.redeem(receipt); !ok {
			return ErrReceipt
		}
	}
	if len(replies) == 0 {
		return nil
	}
	for _, reply := range replies {
		if err := s.conn.Publish(reply, verdict); err != nil {
			return err
		}
	}
	// A consumer works in order, so its answer to one more covers them all. That is
	// an extension, which is always answered: an acknowledgement is not, if a crash
	// has made the consumer forget the delivery.
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	_, err := s.conn.RequestWithContext(ctx, replies[0], extend)
	return err
}
