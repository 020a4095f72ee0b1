package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
)

// storeFlags choose where blobs are kept.
type storeFlags struct {
	dir string
}

func (f *storeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dir, "store", "", "the `DIR` that holds blobs")
	require(cmd, "store")
}

func (f *storeFlags) store() (amf.BlobStore, error) { return amf.NewDirStore(f.dir) }

// untilInterrupted lets a write remove its temporary file before the command ends.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

type attaching struct {
	storeFlags
	mediaType, to    string
	sealKey, keyring fileFlag
}

func attachCommand() *cobra.Command {
	var a attaching
	cmd := &cobra.Command{
		Use:   "attach [FILE...]",
		Short: "Store files, and print the references to put in a message",
		Long: `Store each file, or standard input, and print its reference, one a line. A
reference may stand anywhere in a message's input, output or data.

For a message that you will seal, seal its content too, with --seal-key or with
--keyring and --to. Sealed content is limited to 256 MiB.`,
		Example: `  amf attach --store blobs report.pdf > report.json
  amf attach --store blobs --keyring keyring.json --to coder scan.png`,
		RunE: a.run,
	}
	a.register(cmd)
	cmd.Flags().StringVar(&a.mediaType, "media-type", "", "the media `TYPE`, which is otherwise taken from the file's extension")
	cmd.Flags().Var(&a.sealKey, "seal-key", "seal to this X25519 public key, a file or 64 hex digits")
	cmd.Flags().Var(&a.keyring, "keyring", "seal to the key that this keyring has for --to")
	cmd.Flags().StringVar(&a.to, "to", "", "the `AGENT` in the keyring to seal to")
	cmd.MarkFlagsMutuallyExclusive("seal-key", "keyring")
	cmd.MarkFlagsRequiredTogether("keyring", "to")
	return cmd
}

func (a *attaching) run(cmd *cobra.Command, paths []string) error {
	store, err := a.store()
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
			return err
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
		return readPublicKey(string(a.sealKey), amf.ParseSealKey)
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
		return amf.AttachSealed(cmd.Context(), store, content, mediaType, key)
	}
	return amf.Attach(cmd.Context(), store, content, mediaType)
}

// meteredStore shows how far a transfer has come.
type meteredStore struct {
	amf.BlobStore
	meter *progress
}

func (s meteredStore) Put(ctx context.Context, digest amf.BlobDigest, content *io.SectionReader, readers []string) error {
	// No sooner: until now a signal must also end a read from the terminal.
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	s.meter.begin("storing", content.Size())
	return s.BlobStore.Put(ctx, digest, io.NewSectionReader(meteredAt{content, s.meter}, 0, content.Size()), readers)
}

func (s meteredStore) Get(ctx context.Context, digest amf.BlobDigest) (io.ReadCloser, error) {
	stored, err := s.BlobStore.Get(ctx, digest)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{io.TeeReader(stored, s.meter), stored}, nil
}
