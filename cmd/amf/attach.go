package main

import (
	"cmp"
	"errors"
	"fmt"
	"mime"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
)

type attaching struct {
	storeFlags
	mediaType, to    string
	sealKey, keyring fileFlag
	readers          []string
}

func attachCommand() *cobra.Command {
	var a attaching
	cmd := &cobra.Command{
		Use:   "attach [FILE...]",
		Short: "Store files, and print the references to put in a message",
		Long: `Store each file, or standard input, and print its reference, one a line. A
reference may stand anywhere in a message's input, output or data.

With --as, the relay stores the content, and opens it to the agents in --for and --to.

For a message that you will seal, seal its content too, with --seal-key or with
--keyring and --to. Sealed content is limited to 256 MiB.`,
		Example: `  amf attach --store blobs report.pdf > report.json
  amf attach --store blobs --keyring keyring.json --to coder scan.png
  amf attach --as planner --key planner.pem --for coder report.pdf`,
		RunE: a.run,
	}
	a.register(cmd)
	cmd.Flags().StringVar(&a.mediaType, "media-type", "", "the media `TYPE`, which is otherwise taken from the file's extension")
	cmd.Flags().Var(&a.sealKey, "seal-key", "seal to this X25519 public key, a file or 64 hex digits")
	cmd.Flags().Var(&a.keyring, "keyring", "seal to the key that this keyring has for --to")
	cmd.Flags().StringVar(&a.to, "to", "", "the `AGENT` in the keyring to seal to")
	cmd.Flags().StringArrayVar(&a.readers, "for", nil, "let `AGENT` read it at the relay; repeat it for others")
	cmd.MarkFlagsMutuallyExclusive("store", "for")
	cmd.MarkFlagsMutuallyExclusive("seal-key", "keyring")
	cmd.MarkFlagsRequiredTogether("keyring", "to")
	return cmd
}

func (a *attaching) run(cmd *cobra.Command, paths []string) error {
	if a.to != "" {
		a.readers = append(a.readers, a.to)
	}
	if a.login.agent != "" && (len(a.readers) == 0 || slices.Contains(a.readers, "")) {
		return errors.New("the relay opens a blob only to the agents that you name; pass --for AGENT")
	}
	store, err := a.store(cmd)
	if err != nil {
		return err
	}
	key, err := a.key()
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths {
		reference, err := a.attach(cmd, store, key, path)
		if errors.Is(err, amf.ErrBlobTooLarge) {
			return fmt.Errorf("%s: %w: %w", path, errRefused, err)
		}
		if err != nil {
			return refusedByRelay(err)
		}
		line, err := reference.MarshalJSON()
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(cmd.OutOrStdout(), "%s\n", line); err != nil {
			return err
		}
	}
	return nil
}

// key returns nil if the content is not to be sealed.
func (a *attaching) key() (*amf.SealKey, error) {
	if a.sealKey != "" {
		return readPublicKey(string(a.sealKey), amf.ParseSealKey, amf.LoadSealKey)
	}
	if a.keyring == "" {
		return nil, nil
	}
	keyring, err := amf.LoadKeyring(string(a.keyring))
	if err != nil {
		return nil, err
	}
	agent, _ := keyring.Agent(a.to)
	if agent.SealKey == nil {
		return nil, fmt.Errorf("%s has no X25519 key for %q", a.keyring, a.to)
	}
	return agent.SealKey, nil
}

func (a *attaching) attach(cmd *cobra.Command, store amf.BlobStore, key *amf.SealKey, path string) (amf.BlobReference, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return amf.BlobReference{}, err
		}
		defer file.Close()
	}
	meter := newProgress(cmd.ErrOrStderr())
	defer meter.clear()
	content, store := meter.reading(file), meteredStore{BlobStore: store, meter: meter}

	mediaType := cmp.Or(a.mediaType, mime.TypeByExtension(filepath.Ext(path)), "application/octet-stream")
	if key != nil {
		return amf.AttachSealed(cmd.Context(), store, content, mediaType, key, a.readers...)
	}
	return amf.Attach(cmd.Context(), store, content, mediaType, a.readers...)
}
