package amf

import (
	"fmt"

	"github.com/amfkit/amfkit/amf/internal/keyfile"
)

// LoadSecret reads the file at path with [ParseSecret].
func LoadSecret(path string) (*Secret, error) { return loadKeyFile(path, ParseSecret) }

// LoadPrivateKey reads the file at path with [ParsePrivateKey].
func LoadPrivateKey(path string) (*PrivateKey, error) { return loadKeyFile(path, ParsePrivateKey) }

// LoadPublicKey reads the file at path with [ParsePublicKey].
func LoadPublicKey(path string) (*PublicKey, error) { return loadKeyFile(path, ParsePublicKey) }

// LoadUnsealKey reads the file at path with [ParseUnsealKey].
func LoadUnsealKey(path string) (*UnsealKey, error) { return loadKeyFile(path, ParseUnsealKey) }

// LoadSealKey reads the file at path with [ParseSealKey].
func LoadSealKey(path string) (*SealKey, error) { return loadKeyFile(path, ParseSealKey) }

func loadKeyFile[K any](path string, parse func(file []byte) (*K, error)) (*K, error) {
	file, err := keyfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("amf: reading the key: %w", err)
	}
	key, err := parse(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return key, nil
}
