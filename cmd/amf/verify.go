package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
)

// opening holds what verify and open have in common.
type opening struct {
	verifier verifierFlags
	unseal   unsealFlags
	input    inputFlags
}

func (o *opening) register(cmd *cobra.Command) {
	o.verifier.register(cmd)
	o.unseal.register(cmd)
	o.input.register(cmd)
}

// handler opens each document, and passes on those that verify. Without use, it
// gives only verdicts, and decodes nothing unless it must unseal.
func (o *opening) handler(use func(document, *amf.Message) error, options ...amf.OpenOption) (handler, error) {
	keys, err := o.verifier.keys()
	if err != nil {
		return nil, err
	}
	clock, err := o.verifier.options()
	if err != nil {
		return nil, err
	}
	unsealKeys, err := o.unseal.keys()
	if err != nil {
		return nil, err
	}
	options = slices.Concat(options, clock, []amf.OpenOption{amf.UnsealWith(unsealKeys...), o.input.limits})
	if use == nil && len(unsealKeys) == 0 {
		return func(d document) error { return amf.Verify(d.Text, keys, options...) }, nil
	}
	return func(d document) error {
		m, err := amf.Open(d.Text, keys, options...)
		if err != nil || use == nil {
			return err
		}
		return use(d, m)
	}, nil
}

func verifyCommand() *cobra.Command {
	var o opening
	cmd := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Check the shape and the signature of envelopes",
		Long: `Check the shape and the signature of envelopes. Each refusal is reported with
its place, and the rest still run. The content of a sealed envelope is checked
only with --unseal-key.

The key is the secret in $AMF_SECRET, unless a flag names another.`,
		Example: `  amf verify inbox.jsonl
  amf verify --json --keyring keyring.json --at 2026-04-14T10:00:00Z archive.jsonl`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			var options []amf.OpenOption
			if len(o.unseal.paths) == 0 {
				options = append(options, amf.KeepSealed())
			}
			var report func(document, *amf.Message) error
			if o.input.json {
				report = func(d document, m *amf.Message) error {
					d.reportAccepted(m)
					return nil
				}
			}
			handle, err := o.handler(report, options...)
			if err != nil {
				return err
			}
			return o.input.judge(cmd, paths, "verified", handle)
		},
	}
	o.register(cmd)
	o.input.registerJSON(cmd)
	return cmd
}

func openCommand() *cobra.Command {
	var (
		o           opening
		payloadOnly bool
	)
	cmd := &cobra.Command{
		Use:   "open [FILE...]",
		Short: "Verify and unseal envelopes, and print what was signed",
		Long: `Verify envelopes, unseal those that are sealed, and print one a line: its id,
sender, recipient, sentAt and readable payload. Nothing unsigned is printed.`,
		Example: `  amf open --keyring keyring.json --unseal-key coder-x25519.pem inbox.jsonl
  amf open --payload inbox.jsonl | jq .input`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			handle, err := o.handler(func(d document, m *amf.Message) error {
				if !payloadOnly {
					d.println(m.Plaintext())
					return nil
				}
				payload, err := amf.PayloadAs[amf.Raw](m)
				d.println([]byte(payload))
				return err
			})
			if err == nil {
				_, err = o.input.each(cmd, paths, handle)
			}
			return err
		},
	}
	o.register(cmd)
	cmd.Flags().BoolVar(&payloadOnly, "payload", false, "print only the payload")
	return cmd
}
