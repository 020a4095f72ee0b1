package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"
)

var (
	ErrLoginUsed     = errors.New("the login has been used")
	ErrLoginTooLarge = errors.New("the login is too large")
)

// A token is its agent's box and 26 random characters. Only its hash is stored.
var tokenShape = regexp.MustCompile(`^[0-9a-f]{32}[A-Z2-7]{26,64}$`)

func loginSubject(token string) string {
	sum := sha256.Sum256([]byte(token))
	return loginPrefix + token[:boxLength] + "." + hex.EncodeToString(sum[:])
}

func revokedSubject(box Box) string { return loginPrefix + string(box) + ".revoked" }

// Login trades a verified login for a token, once. Login is kept with it.
func (s *Store) Login(ctx context.Context, box Box, digest [sha256.Size]byte, login []byte) (token string, _ error) {
	if len(login) > s.chunkSize {
		return "", ErrLoginTooLarge
	}
	token = string(box) + rand.Text()
	m := &message{subject: loginSubject(token), id: hex.EncodeToString(digest[:]), data: login}
	if err := s.writeEach(ctx, []*message{m}); err != nil {
		return "", err
	}
	if m.earlier != 0 {
		return "", ErrLoginUsed
	}
	return token, nil
}

// LoginOf returns what a token was traded for, or ErrNotFound if it is unknown or revoked.
func (s *Store) LoginOf(ctx context.Context, token string) ([]byte, error) {
	if !tokenShape.MatchString(token) {
		return nil, ErrNotFound
	}
	login, err := s.get(ctx, loginStream, query{Last: loginSubject(token)})
	if err != nil {
		return nil, err
	}
	_, err = s.get(ctx, loginStream, query{Next: revokedSubject(Box(token[:boxLength])), From: login.Sequence})
	switch {
	case err == nil:
		return nil, ErrNotFound
	case errors.Is(err, ErrNotFound):
		return login.Data, nil
	}
	return nil, err
}

// Revoke ends the tokens that agents hold now, even if they come back.
func (s *Store) Revoke(ctx context.Context, boxes []Box) error {
	marks := make([]*message, len(boxes))
	for i, box := range boxes {
		marks[i] = &message{subject: revokedSubject(box)}
	}
	return s.writeInOrder(ctx, marks)
}
