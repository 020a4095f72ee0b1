package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/client"
	"github.com/amfkit/amfkit/cmd/internal/relayflags"
)

const loginSecretVariable = "AMF_LOGIN_SECRET"

// loginFlags choose who logs in to a relay, and with what.
type loginFlags struct {
	relay                  relayflags.Flags
	agent, relayID         string
	privateKey, secretFile fileFlag
}

func (f *loginFlags) register(cmd *cobra.Command) {
	f.relay.Register(cmd.Flags())
	cmd.Flags().StringVar(&f.relayID, "relay-id", "", "address the login to `ID`, not to the id that the relay claims")
	cmd.Flags().StringVar(&f.agent, "as", "", "log in to the relay as `AGENT`")
	cmd.Flags().Var(&f.privateKey, "key", "log in with this Ed25519 private key")
	cmd.Flags().Var(&f.secretFile, "login-secret-file", "read the login secret from this file, not from $"+loginSecretVariable)
	cmd.MarkFlagsMutuallyExclusive("key", "login-secret-file")
}

func (f *loginFlags) client(cmd *cobra.Command) (*client.Client, error) {
	if f.agent == "" {
		return nil, errors.New("--as is empty")
	}
	key, err := f.key()
	if err != nil {
		return nil, err
	}
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	return f.relay.Client(client.Config{Agent: f.agent, LoginKey: key, RelayID: f.relayID, Logger: log})
}

func (f *loginFlags) key() (amf.Signer, error) {
	switch text := os.Getenv(loginSecretVariable); {
	case f.privateKey != "":
		return amf.LoadPrivateKey(string(f.privateKey))
	case f.secretFile != "":
		return readSecret(f.secretFile)
	case text != "":
		return amf.NewSecret(text)
	}
	return nil, fmt.Errorf("there is no key to log in with: set %s, or pass --login-secret-file or --key", loginSecretVariable)
}

type listening struct {
	login    loginFlags
	verifier verifierFlags
	unseal   unsealFlags
	count    uint
	timeout  time.Duration
	open     bool
}

func listenCommand() *cobra.Command {
	var l listening
	cmd := &cobra.Command{
		Use:   "listen --as AGENT",
		Short: "Print the messages in an agent's inbox at a relay",
		Long: `Print the messages in an agent's inbox at a relay, one envelope a line, as they
come. Each is verified, printed and only then acknowledged. One that does not
verify or unseal is reported, and stays with the relay.

Senders are verified with the secret in $AMF_SECRET, unless a flag names other keys.`,
		Example: `  amf listen --as coder --key coder.pem --keyring keyring.json
  amf listen --as coder --count 1 --timeout 30s --open | jq .payload`,
		Args: cobra.NoArgs,
		RunE: l.run,
	}
	l.login.register(cmd)
	l.verifier.register(cmd)
	l.unseal.register(cmd)
	cmd.Flags().UintVar(&l.count, "count", 0, "stop after `N` messages")
	cmd.Flags().DurationVar(&l.timeout, "timeout", 0, "stop after this `DURATION`, with status 1 if --count is not reached")
	cmd.Flags().BoolVar(&l.open, "open", false, `print readable payloads, as "amf open" does, not signed envelopes`)
	cobra.CheckErr(cmd.Flags().MarkHidden("at"))
	require(cmd, "as")
	return cmd
}

func (l *listening) run(cmd *cobra.Command, _ []string) error {
	receiver, err := l.receiver()
	if err != nil {
		return err
	}
	c, err := l.login.client(cmd)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if l.timeout > 0 {
		defer time.AfterFunc(l.timeout, stop).Stop()
	}
	var (
		printed uint
		broken  error
	)
	amf.HandleRest(receiver, func(_ context.Context, m *amf.Message) (amf.Payload, error) {
		line := m.Wire()
		if l.open {
			line = m.Plaintext()
		}
		_, broken = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", line)
		if printed++; printed == l.count || broken != nil {
			stop()
		}
		return nil, broken
	})
	if err := c.Listen(ctx, receiver, client.Batch(l.batch())); err != nil {
		return fmt.Errorf("%w: %w", errRefused, err)
	}
	if broken == nil && printed < l.count {
		return fmt.Errorf("%w: only %d of %d messages came", errRefused, printed, l.count)
	}
	return broken
}

// batch never takes more than will be printed, since the rest would be held up.
func (l *listening) batch() int {
	if l.count > 0 {
		return 1
	}
	return 32
}

func (l *listening) receiver() (*amf.Receiver, error) {
	if l.verifier.at != "" {
		return nil, errors.New("--at does not apply: keys are judged at the time when the relay accepted each message")
	}
	keys, err := l.verifier.keys()
	if err != nil {
		return nil, err
	}
	unsealKeys, err := l.unseal.keys()
	if err != nil {
		return nil, err
	}
	return amf.NewReceiver(amf.ReceiverConfig{ID: l.login.agent, Keys: keys, UnsealKeys: unsealKeys})
}
