package main

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
)

func inspectCommand() *cobra.Command {
	var (
		input inputFlags
		raw   bool
	)
	cmd := &cobra.Command{
		Use:   "inspect [FILE...]",
		Short: "Show the signed text and digest of envelopes",
		Long: `Show the text that an envelope's signature covers, and its SHA-256 digest. When
two implementations disagree on a signature, compare these.

It needs no key and verifies nothing. The envelope may be unsigned or invalid.`,
		Example: `  amf inspect message.json
  amf inspect --raw message.json | cmp - what-python-signed.txt`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			_, err := input.each(cmd, paths, func(d document) error {
				text, err := amf.SignedText(d.Text, input.limits)
				switch {
				case err != nil:
					return err
				case raw:
					d.output.Stdout = append(d.output.Stdout, text...)
				case input.json:
					d.printInspectionAsJSON(text)
				default:
					d.printInspection(text)
				}
				return nil
			})
			return err
		},
	}
	input.register(cmd)
	input.registerJSON(cmd)
	cmd.Flags().BoolVar(&raw, "raw", false, "print only the exact bytes of the signed text, with no line ending")
	cmd.MarkFlagsMutuallyExclusive("raw", "json")
	return cmd
}

func (d document) printInspection(text []byte) {
	shown := visible(text)
	out := fmt.Appendf(d.output.Stdout, "%s:%d\n  signed text  %s\n", d.file, d.Line, shown)
	if len(shown) != len(text) {
		out = append(out, "               (invisible characters are shown escaped; --raw gives the exact bytes)\n"...)
	}
	d.output.Stdout = fmt.Appendf(out, "  length       %d bytes\n  digest       %x\n", len(text), sha256.Sum256(text))
}

func (d document) printInspectionAsJSON(text []byte) {
	digest := sha256.Sum256(text)
	out := d.beginAccepted()
	out = appendText(appendText(out, "signedText", string(text)), "digest", hex.EncodeToString(digest[:]))
	d.endJSON(out)
}
