package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/amfkit/amfkit/cmd/internal/files"
)

const (
	tokenVariable = "AMF_RELAY_OPERATOR_TOKEN"
	tokenFile     = "operator-token"
)

// operatorToken is empty if there is neither the variable nor a data directory.
func operatorToken(dataDir string) (string, error) {
	if token := strings.TrimSpace(os.Getenv(tokenVariable)); token != "" || dataDir == "" {
		return token, nil
	}
	text, err := files.ReadText(filepath.Join(dataDir, tokenFile))
	if err != nil {
		return "", fmt.Errorf("reading the operator's token: %w", err)
	}
	return strings.TrimSpace(string(text)), nil
}

func ensureOperatorToken(dataDir string) (string, error) {
	token, err := operatorToken(dataDir)
	if !errors.Is(err, fs.ErrNotExist) {
		return token, err
	}
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return "", err
	}
	token = rand.Text()
	return token, files.Create(filepath.Join(dataDir, tokenFile), []byte(token+"\n"), 0o600)
}
