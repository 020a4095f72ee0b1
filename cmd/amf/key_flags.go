package main

import (
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/cmd/internal/files"
)

// secretVariable holds the secret when no flag names a key. A secret is never an
// argument, which other users of the machine could see.
const secretVariable = "AMF_SECRET"

const secretFileFlag = "secret-file"

// fileFlag is the path of a file. It refuses an empty one, so that an unset shell
// variable cannot make a command fall back to another key.
type fileFlag string

func (f *fileFlag) String() string { return string(*f) }
func (f *fileFlag) Type() string   { return "FILE" }

func (f *fileFlag) Set(path string) error {
	if path == "" {
		return errors.New("the path is empty")
	}
	*f = fileFlag(path)
	return nil
}

// signerFlags choose the key that signs.
type signerFlags struct {
	secretFile, privateKey fileFlag
}

func (f *signerFlags) register(cmd *cobra.Command) {
	registerSecretFile(cmd, &f.secretFile)
	cmd.Flags().Var(&f.privateKey, "key", "sign with this Ed25519 private key")
	cmd.MarkFlagsMutuallyExclusive(secretFileFlag, "key")
}

func (f *signerFlags) signer() (amf.Signer, error) {
	if f.privateKey != "" {
		return amf.LoadPrivateKey(string(f.privateKey))
	}
	return loadSecret(f.secretFile, "--secret-file or --key")
}

// verifierFlags choose the keys that verify, and the clock that they expire by.
type verifierFlags struct {
	secretFile, publicKey, keyring fileFlag
	at                             string
}

func (f *verifierFlags) register(cmd *cobra.Command) {
	registerSecretFile(cmd, &f.secretFile)
	cmd.Flags().Var(&f.publicKey, "public-key", "verify with this Ed25519 public key, a file or 64 hex digits")
	cmd.Flags().Var(&f.keyring, "keyring", "verify each sender with its keys in this keyring")
	cmd.Flags().StringVar(&f.at, "at", "", "judge the expiry of keys at this RFC 3339 `TIME`, not now")
	cmd.MarkFlagsMutuallyExclusive(secretFileFlag, "public-key", "keyring")
}

func (f *verifierFlags) keys() (amf.Keys, error) {
	switch {
	case f.keyring != "":
		return amf.LoadKeyring(string(f.keyring))
	case f.publicKey != "":
		return readPublicKey(string(f.publicKey), amf.ParsePublicKey, amf.LoadPublicKey)
	}
	return loadSecret(f.secretFile, "--secret-file, --public-key or --keyring")
}

func (f *verifierFlags) options() ([]amf.OpenOption, error) {
	if f.at == "" {
		return nil, nil
	}
	at, err := parseTime("at", f.at)
	if err != nil {
		return nil, err
	}
	return []amf.OpenOption{amf.At(at)}, nil
}

// unsealFlags choose the keys that open sealed content.
type unsealFlags struct {
	paths []string
}

func (f *unsealFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "unseal-key", nil, "unseal with the X25519 private key in `FILE`; repeat it for older keys")
}

func (f *unsealFlags) keys() (keys []*amf.UnsealKey, err error) {
	keys = make([]*amf.UnsealKey, len(f.paths))
	for i, path := range f.paths {
		if keys[i], err = amf.LoadUnsealKey(path); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

func registerSecretFile(cmd *cobra.Command, path *fileFlag) {
	cmd.Flags().Var(path, secretFileFlag, "read the shared secret from this file, not from $"+secretVariable)
}

// loadSecret names the flags that could give a key, if there is none.
func loadSecret(path fileFlag, flags string) (*amf.Secret, error) {
	if path != "" {
		return readSecret(path)
	}
	if text := os.Getenv(secretVariable); text != "" {
		warnOfPadding(text, secretVariable)
		return amf.NewSecret(text)
	}
	return nil, fmt.Errorf("there is no key: set %s, or pass %s", secretVariable, flags)
}

func readSecret(path fileFlag) (*amf.Secret, error) {
	text, err := files.ReadText(string(path))
	if err != nil {
		return nil, err
	}
	secret, err := amf.ParseSecret(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	warnOfPadding(string(filledLines.Find(text)), "the file")
	return secret, nil
}

// filledLines matches from the first line that is not blank to the last.
var filledLines = regexp.MustCompile(`[^\r\n]*\S(?s:.*\S)?[^\r\n]*`)

// warnOfPadding names a cause of wrong signatures that nobody can see.
func warnOfPadding(secret, source string) {
	padding := "a space"
	switch {
	case strings.HasPrefix(secret, "\ufeff"):
		padding = "a byte-order mark"
	case strings.Trim(secret, "\r\n") != secret:
		padding = "a line ending"
	case strings.TrimSpace(secret) == secret:
		return
	}
	fmt.Fprintf(os.Stderr, "amf: warning: the secret in %s begins or ends with %s, which counts as part of it\n", source, padding)
}

// readPublicKey also takes the key itself, since it is no secret.
func readPublicKey[K any](pathOrHex string, parse func([]byte) (*K, error), load func(string) (*K, error)) (*K, error) {
	if raw, err := hex.DecodeString(pathOrHex); err == nil && len(raw) == 32 {
		return parse([]byte(pathOrHex))
	}
	return load(pathOrHex)
}

func parseTime(flag, text string) (time.Time, error) {
	instant, err := amf.Timestamp(text).Time()
	if err != nil {
		return instant, fmt.Errorf("--%s: %q is not an RFC 3339 time with a zone, such as 2026-04-14T10:00:00Z", flag, text)
	}
	return instant, nil
}
