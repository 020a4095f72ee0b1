package main

import (
	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
)

// signing holds what sign and seal have in common.
type signing struct {
	signer signerFlags
	input  inputFlags
}

func (s *signing) register(cmd *cobra.Command) {
	s.signer.register(cmd)
	s.input.register(cmd)
}

func (s *signing) run(cmd *cobra.Command, paths []string, options ...amf.SignOption) error {
	signer, err := s.signer.signer()
	if err != nil {
		return err
	}
	options = append(options, s.input.limits)
	_, err = s.input.each(cmd, paths, func(d document) error {
		wire, err := amf.SignEnvelope(d.Text, signer, options...)
		if err == nil {
			d.println(wire)
		}
		return err
	})
	return err
}

func signCommand() *cobra.Command {
	var s signing
	cmd := &cobra.Command{
		Use:   "sign [FILE...]",
		Short: "Sign envelopes",
		Long: `Sign envelopes, and print one a line.

A given id and sentAt are kept, and missing ones are filled in. Any signature is
replaced. The key is the secret in $AMF_SECRET, unless a flag names another.`,
		Example: `  amf sign unsigned.json
  amf new heartbeat --from planner --broadcast | amf sign --key planner.pem`,
		RunE: func(cmd *cobra.Command, paths []string) error { return s.run(cmd, paths) },
	}
	s.register(cmd)
	return cmd
}

// sealFlags choose the key that content is sealed to.
type sealFlags struct {
	sealKey, keyring fileFlag
	clearBlobs       bool
}

func (f *sealFlags) register(cmd *cobra.Command) {
	cmd.Flags().Var(&f.sealKey, "seal-key", "seal to this X25519 public key, a file or 64 hex digits")
	cmd.Flags().Var(&f.keyring, "keyring", "seal to each recipient's key in this keyring")
	cmd.Flags().BoolVar(&f.clearBlobs, "allow-clear-blobs", false, "let a payload refer to blobs that are not sealed")
	cmd.MarkFlagsOneRequired("seal-key", "keyring")
	cmd.MarkFlagsMutuallyExclusive("seal-key", "keyring")
}

func (f *sealFlags) option() (amf.SignOption, error) {
	if f.keyring != "" {
		keyring, err := amf.LoadKeyring(string(f.keyring))
		return amf.SealToRecipient(keyring), err
	}
	key, err := readPublicKey(string(f.sealKey), amf.ParseSealKey, amf.LoadSealKey)
	return amf.SealTo(key), err
}

func sealCommand() *cobra.Command {
	var (
		s  signing
		to sealFlags
	)
	cmd := &cobra.Command{
		Use:   "seal [FILE...]",
		Short: "Encrypt payloads for their recipient, and sign",
		Long: `Encrypt each payload so that only its recipient can read it, then sign the
envelope as "amf sign" does. A broadcast cannot be sealed.`,
		Example: `  amf seal --key planner.pem --keyring keyring.json unsigned.json
  amf seal --seal-key coder-x25519.pem.pub unsigned.json`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			option, err := to.option()
			if err != nil {
				return err
			}
			if to.clearBlobs {
				return s.run(cmd, paths, option, amf.AllowClearBlobs())
			}
			return s.run(cmd, paths, option)
		},
	}
	to.register(cmd)
	s.register(cmd)
	return cmd
}
