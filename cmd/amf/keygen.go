package main

import (
	"crypto"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/cmd/internal/files"
)

func keygenCommand() *cobra.Command {
	var kind string
	cmd := &cobra.Command{
		Use:   "keygen FILE",
		Short: "Make a key pair",
		Long: `Make a key pair: Ed25519 to sign with, or X25519 to receive sealed payloads.

The private key goes to FILE, which only you can read, and the public key to
FILE.pub. Both are PEM that OpenSSL and Node read. No file is ever overwritten.
The public key is also printed, in hex.`,
		Example: `  amf keygen planner.pem
  amf keygen --type x25519 planner-x25519.pem`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			private, public, raw, err := generateKey(kind)
			if err != nil {
				return err
			}
			if err := writeKeyPair(args[0], private, public); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%x\n", raw)
			return err
		},
	}
	cmd.Flags().StringVar(&kind, "type", "ed25519", "the `TYPE` of key: ed25519 or x25519")
	completeWith(cmd, "type", "ed25519", "x25519")
	return cmd
}

func generateKey(kind string) (_ crypto.PrivateKey, _ crypto.PublicKey, rawPublic []byte, _ error) {
	switch kind {
	case "ed25519":
		public, private, err := ed25519.GenerateKey(rand.Reader)
		return private, public, public, err
	case "x25519":
		private, err := ecdh.X25519().GenerateKey(rand.Reader)
		if err != nil {
			return nil, nil, nil, err
		}
		return private, private.PublicKey(), private.PublicKey().Bytes(), nil
	}
	return nil, nil, nil, fmt.Errorf("--type: %q is neither ed25519 nor x25519", kind)
}

// writeKeyPair writes both files or neither.
func writeKeyPair(path string, private crypto.PrivateKey, public crypto.PublicKey) error {
	privateDER, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		return err
	}
	publicDER, err := x509.MarshalPKIXPublicKey(public)
	if err != nil {
		return err
	}
	if err := files.Create(path, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: privateDER}), 0o600); err != nil {
		return err
	}
	if err := files.Create(path+".pub", pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: publicDER}), 0o644); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
