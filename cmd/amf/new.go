package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/cmd/internal/files"
)

func newCommand() *cobra.Command {
	cmd := group("new", "Build an unsigned envelope")
	cmd.Long = cmd.Short + `, for "amf sign" or "amf seal".`
	for _, kind := range payloadKinds {
		cmd.AddCommand(kind.command())
	}
	return cmd
}

// payloadKind is one subcommand of new.
type payloadKind struct {
	name, short, example string
	// flags declares the payload's flags, and returns what builds it from them.
	flags func(*cobra.Command) func() (*amf.Draft, error)
}

func (k payloadKind) command() *cobra.Command {
	var envelope envelopeFlags
	cmd := &cobra.Command{Use: k.name, Short: k.short, Example: "  amf new " + k.name + " " + k.example, Args: cobra.NoArgs}
	cmd.Flags().SortFlags = false
	build := k.flags(cmd)
	envelope.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		payload, err := build()
		if err != nil {
			return err
		}
		return envelope.print(cmd, payload)
	}
	return cmd
}

type envelopeFlags struct {
	from, to, id, sentAt string
	broadcast            bool
	metadata             func() (amf.Raw, error)
}

func (f *envelopeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.from, "from", "", "the `AGENT` that sends it")
	cmd.Flags().StringVar(&f.to, "to", "", "the `AGENT` that it is for")
	cmd.Flags().BoolVar(&f.broadcast, "broadcast", false, "address it to every agent")
	cmd.Flags().StringVar(&f.id, "id", "", "its `ID` (default a random UUID)")
	cmd.Flags().StringVar(&f.sentAt, "sent-at", "", "its RFC 3339 `TIME` (default now)")
	f.metadata = jsonFlag(cmd, "metadata", "an object of facts about the message")
	require(cmd, "from")
	cmd.MarkFlagsOneRequired("to", "broadcast")
	cmd.MarkFlagsMutuallyExclusive("to", "broadcast")
}

func (f *envelopeFlags) options(cmd *cobra.Command) (options []amf.SignOption, _ error) {
	if cmd.Flags().Changed("id") {
		options = append(options, amf.WithID(f.id))
	}
	if cmd.Flags().Changed("sent-at") {
		options = append(options, amf.WithSentAt(amf.Timestamp(f.sentAt)))
	}
	text, err := f.metadata()
	if err != nil || text == "" {
		return options, err
	}
	var metadata amf.Metadata
	if err := metadata.UnmarshalJSON([]byte(text)); err != nil {
		return nil, fmt.Errorf("--metadata: %w", err)
	}
	names := metadata.Order
	if names == nil {
		names = slices.Sorted(maps.Keys(metadata.Extra))
	}
	for _, name := range names {
		options = append(options, amf.WithMetadata(name, metadata.Extra[name]))
	}
	return options, nil
}

// print signs with a throwaway secret and drops the signature, so that it
// refuses just what signing would.
func (f *envelopeFlags) print(cmd *cobra.Command, payload *amf.Draft) error {
	options, err := f.options(cmd)
	if err != nil {
		return err
	}
	to := amf.To(f.to)
	if f.broadcast {
		to = amf.Broadcast()
	}
	throwaway, err := amf.NewSecret("unsigned")
	if err != nil {
		return err
	}
	wire, err := amf.Sign(f.from, to, payload, throwaway, options...)
	if refusal, ok := errors.AsType[*amf.Error](err); ok {
		return refusal.Err
	}
	text, err := amf.SignedText(wire)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "{\"amf\":%q,%s\n", amf.WireVersion, text[1:])
	return err
}

// jsonFlag declares a flag whose value is JSON, and returns what reads it.
func jsonFlag(cmd *cobra.Command, name, usage string) func() (amf.Raw, error) {
	value := cmd.Flags().String(name, "", usage+": `JSON`, or @FILE, or @- for standard input")
	return func() (raw amf.Raw, err error) {
		if !cmd.Flags().Changed(name) {
			return "", nil
		}
		text := []byte(*value)
		if path, ok := strings.CutPrefix(*value, "@"); ok {
			if text, err = readInput(cmd, path); err != nil {
				return "", err
			}
		}
		if err := raw.UnmarshalJSON(text); err != nil {
			return "", fmt.Errorf("--%s is not JSON: %w", name, err)
		}
		return raw, nil
	}
}

func readInput(cmd *cobra.Command, path string) ([]byte, error) {
	input, name, err := openInput(cmd, path)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	return files.ReadAllText(input, name)
}
