package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/client"
)

// storeFlags choose where blobs are kept: in a directory, or at a relay.
type storeFlags struct {
	dir   string
	login loginFlags
}

func (f *storeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dir, "store", "", "the `DIR` that holds blobs; with --as instead, the relay does")
	f.login.register(cmd)
	cmd.MarkFlagsOneRequired("store", "as")
	for _, flag := range []string{"as", "relay", "relay-ca", "relay-id", "key", "login-secret-file"} {
		cmd.MarkFlagsMutuallyExclusive("store", flag)
	}
}

func (f *storeFlags) store(cmd *cobra.Command) (amf.BlobStore, error) {
	if !cmd.Flags().Changed("as") {
		return amf.NewDirStore(f.dir)
	}
	c, err := f.login.client(cmd)
	if err != nil {
		return nil, err
	}
	return c.Blobs(), nil
}

// refusedByRelay gives a relay that refuses or is away the status 1, as "amf send" does.
func refusedByRelay(err error) error {
	_, refuses := errors.AsType[*client.Error](err)
	if _, away := errors.AsType[*url.Error](err); refuses || away {
		return fmt.Errorf("%w: %w", errRefused, err)
	}
	return err
}

// untilInterrupted lets a write remove its temporary file before the command ends.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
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
