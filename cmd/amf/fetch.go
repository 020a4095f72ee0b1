package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

type fetching struct {
	storeFlags
	opening opening
	output  fileFlag
	digest  string
	force   bool
}

func fetchCommand() *cobra.Command {
	var f fetching
	cmd := &cobra.Command{
		Use:   "fetch [FILE]",
		Short: "Write the content of a reference to a file, once it has matched",
		Long: `Read a reference, or an envelope that holds one, and write its content to a file.
The file appears only after size and digest matched.

An envelope is first verified, as "amf open" does. If the input holds several
references, --digest picks one.`,
		Example: `  amf fetch --store blobs -o report.pdf report.json
  amf fetch --store blobs -o scan.png --keyring keyring.json --unseal-key coder-x25519.pem message.json
  amf fetch --as coder --key coder.pem -o report.pdf report.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().VarP(&f.output, "output", "o", "write to this file, or to standard output for -")
	cmd.Flags().BoolVar(&f.force, "force", false, "replace the file if it exists")
	cmd.Flags().StringVar(&f.digest, "digest", "", "fetch the reference with this `DIGEST`")
	f.opening.register(cmd)
	require(cmd, "output")
	return cmd
}

func (f *fetching) run(cmd *cobra.Command, paths []string) error {
	if _, err := os.Lstat(string(f.output)); err == nil && f.output != "-" && !f.force {
		return fmt.Errorf("%s exists; --force replaces it", f.output)
	}
	store, err := f.store(cmd)
	if err != nil {
		return err
	}
	keys, err := f.opening.unseal.keys()
	if err != nil {
		return err
	}
	references, err := f.references(cmd, paths)
	if err != nil {
		return err
	}
	reference, err := f.pick(references)
	if err != nil {
		return err
	}

	meter := newProgress(cmd.ErrOrStderr())
	meter.begin("fetching", reference.Size)
	save := func(path string) error {
		defer meter.clear()
		return fetchFile(cmd.Context(), meteredStore{store, meter}, reference, path, keys)
	}
	if f.output == "-" {
		return printSaved(cmd.OutOrStdout(), save)
	}
	return save(string(f.output))
}

// references returns those in the input, in no fixed order.
func (f *fetching) references(cmd *cobra.Command, paths []string) ([]amf.BlobReference, error) {
	var (
		mu           sync.Mutex
		found        []amf.BlobReference
		sawEnvelopes bool
	)
	open, keyErr := f.opening.handler(func(_ document, m *amf.Message) error {
		found = append(found, m.Blobs()...)
		return nil
	})
	_, err := f.opening.input.each(cmd, paths, func(d document) error {
		mu.Lock()
		defer mu.Unlock()
		if !isEnvelope(d.Text) {
			found = append(found, amf.BlobReference{})
			return found[len(found)-1].UnmarshalJSON(d.Text)
		}
		if sawEnvelopes = true; keyErr != nil {
			return nil
		}
		return open(d)
	})
	if sawEnvelopes && keyErr != nil { // a bare reference needs no key
		return nil, keyErr
	}
	return found, err
}

// isEnvelope goes by a signed member, so that no unsigned ones can make an
// envelope pass for a reference.
func isEnvelope(text []byte) bool {
	d, err := jsonrt.ParseDepth(text, len(text))
	if err != nil {
		return false
	}
	defer d.Release()
	return d.Member(d.Root(), "payload") != nil
}

func (f *fetching) pick(references []amf.BlobReference) (amf.BlobReference, error) {
	if f.digest != "" {
		references = slices.DeleteFunc(references, func(r amf.BlobReference) bool { return r.Digest != f.digest })
	}
	digests := make([]string, len(references))
	for i, reference := range references {
		digests[i] = reference.Digest
	}
	slices.Sort(digests)
	switch digests = slices.Compact(digests); {
	case len(digests) == 1:
		return references[0], nil
	case len(digests) > 1:
		return amf.BlobReference{}, fmt.Errorf("the input holds several references; pass --digest with one of:\n%s", strings.Join(digests, "\n"))
	case f.digest != "":
		return amf.BlobReference{}, fmt.Errorf("%w: the input holds no reference to %q", errRefused, f.digest)
	}
	return amf.BlobReference{}, fmt.Errorf("%w: the input holds no reference", errRefused)
}

func fetchFile(ctx context.Context, store amf.BlobStore, reference amf.BlobReference, path string, keys []*amf.UnsealKey) error {
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return err // so that below, only the blob can be what does not exist
	}
	err := amf.FetchFile(ctx, store, reference, path, keys...)
	switch {
	case errors.Is(err, context.Canceled):
		return context.Cause(ctx)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w: the store does not hold %s", errRefused, reference.Digest)
	case errors.Is(err, amf.ErrBlobMismatch), errors.Is(err, amf.ErrBlobTooLarge), errors.Is(err, amf.ErrUnseal):
		return fmt.Errorf("%w: %w", errRefused, err)
	}
	return refusedByRelay(err)
}

// printSaved goes through a file, because what is printed cannot be taken back.
func printSaved(out io.Writer, save func(path string) error) error {
	dir, err := os.MkdirTemp("", "amf-fetch-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "content")
	if err := save(path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_ = os.RemoveAll(dir) // a closed pipe would end the process before what is deferred
	_, err = io.Copy(out, file)
	return err
}
