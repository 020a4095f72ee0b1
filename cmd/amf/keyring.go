package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/cmd/internal/files"
	"github.com/amfkit/amfkit/generated"
)

func keyringCommand() *cobra.Command {
	cmd := group("keyring", "Keep a file of agents' keys")
	cmd.AddCommand(keyringAddCommand())
	return cmd
}

type keyringAddFlags struct {
	publicKey, sealKey                  fileFlag
	secretEnv, loginSecretEnv, notAfter string
}

func keyringAddCommand() *cobra.Command {
	var f keyringAddFlags
	cmd := &cobra.Command{
		Use:   "add KEYRING AGENT",
		Short: "Add an agent, or keys to one",
		Long: `Add an agent to a keyring, which is made if need be, or add keys to an agent.

An agent's earlier signing keys stay, so that one can replace another. To retire
one, add it again with --not-after. An agent has one X25519 key and one login
secret, and a new one takes the place of the old.`,
		Example: `  amf keyring add keyring.json did:example:planner --public-key planner.pem.pub
  amf keyring add keyring.json did:example:planner --public-key old.pem.pub --not-after 2027-06-01T00:00:00Z
  amf keyring add keyring.json did:example:coder --secret-env CODER_SECRET --seal-key coder-x25519.pem.pub`,
		Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			addition, err := f.agent()
			if err != nil {
				return err
			}
			return files.Update(args[0], func(old []byte) ([]byte, error) {
				updated, err := addToKeyring(old, args[1], addition)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", args[0], err)
				}
				return updated, nil
			})
		},
	}
	cmd.Flags().Var(&f.publicKey, "public-key", "an Ed25519 public key that verifies the agent, a file or 64 hex digits")
	cmd.Flags().StringVar(&f.secretEnv, "secret-env", "", "the `NAME` of a variable that holds a secret that verifies the agent")
	cmd.Flags().StringVar(&f.notAfter, "not-after", "", "the RFC 3339 `TIME` after which that key or secret no longer verifies")
	cmd.Flags().Var(&f.sealKey, "seal-key", "the agent's X25519 public key, a file or 64 hex digits")
	cmd.Flags().StringVar(&f.loginSecretEnv, "login-secret-env", "", "the `NAME` of a variable that holds the agent's secret for a relay")
	cmd.MarkFlagsOneRequired("public-key", "secret-env", "seal-key", "login-secret-env")
	return cmd
}

func (f *keyringAddFlags) agent() (agent generated.KeyringAgent, _ error) {
	if f.publicKey != "" {
		key, err := readPublicKey(string(f.publicKey), amf.ParsePublicKey, amf.LoadPublicKey)
		if err != nil {
			return agent, err
		}
		agent.Keys = append(agent.Keys, generated.KeyringKey{Ed25519: new(key.String())})
	}
	if f.secretEnv != "" {
		agent.Keys = append(agent.Keys, generated.KeyringKey{SecretEnv: &f.secretEnv})
	}
	if f.sealKey != "" {
		key, err := readPublicKey(string(f.sealKey), amf.ParseSealKey, amf.LoadSealKey)
		if err != nil {
			return agent, err
		}
		agent.X25519 = new(key.String())
	}
	if f.loginSecretEnv != "" {
		agent.LoginSecretEnv = &f.loginSecretEnv
	}
	if f.notAfter == "" {
		return agent, nil
	}
	if len(agent.Keys) == 0 {
		return agent, errors.New("--not-after needs --public-key or --secret-env")
	}
	_, err := parseTime("not-after", f.notAfter)
	for i := range agent.Keys {
		agent.Keys[i].NotAfter = new(amf.Timestamp(f.notAfter))
	}
	return agent, err
}

func addToKeyring(old []byte, id string, addition generated.KeyringAgent) ([]byte, error) {
	var keyring generated.KeyringFile
	if len(bytes.TrimSpace(old)) > 0 {
		if err := keyring.UnmarshalJSON(old); err != nil {
			return nil, err
		}
	}
	if keyring.Agents.Extra == nil {
		keyring.Agents.Extra = map[string]generated.KeyringAgent{}
	}
	keyring.Agents.Extra[id] = merge(keyring.Agents.Extra[id], addition)
	text, err := keyring.MarshalJSON()
	if err != nil {
		return nil, err
	}
	if _, err := amf.ParseKeyring(text, os.Getenv); err != nil {
		return nil, err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, append(text, '\n'), "", "  ")
	return indented.Bytes(), err
}

// merge never lifts an expiry by accident: only a new one replaces it.
func merge(agent, addition generated.KeyringAgent) generated.KeyringAgent {
	for _, key := range addition.Keys {
		same := func(other generated.KeyringKey) bool { return identity(other) == identity(key) }
		if key.NotAfter != nil {
			agent.Keys = slices.DeleteFunc(agent.Keys, same)
		}
		if !slices.ContainsFunc(agent.Keys, same) {
			agent.Keys = append(agent.Keys, key)
		}
	}
	if addition.X25519 != nil {
		agent.X25519 = addition.X25519
	}
	if addition.LoginSecretEnv != nil {
		agent.LoginSecretEnv = addition.LoginSecretEnv
	}
	return agent
}

func identity(key generated.KeyringKey) string {
	if key.Ed25519 != nil {
		return strings.ToLower(*key.Ed25519)
	}
	return "$" + *key.SecretEnv
}
