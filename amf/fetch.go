package amf

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"golang.org/x/crypto/nacl/box"

	"github.com/amfkit/amfkit/amf/internal/atomicfile"
)

// Fetch returns the content of a reference, of at most [MaxBlobInMemory] bytes.
// Unless size and digest match, the error is [ErrBlobMismatch]. Keys open
// content that is sealed.
func Fetch(ctx context.Context, store BlobStore, reference BlobReference, keys ...*UnsealKey) ([]byte, error) {
	size := reference.Size
	if isSealed(reference) {
		size -= box.AnonymousOverhead
	}
	if size > MaxBlobInMemory {
		return nil, fmt.Errorf("%w, and the reference is to %d bytes", ErrBlobTooLarge, size)
	}
	stream, err := fetchStored(ctx, store, reference)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	stored, err := io.ReadAll(stream)
	if err != nil {
		return nil, err
	}
	if isSealed(reference) {
		return unsealBytes(stored, keys)
	}
	return stored, nil
}

// FetchFile is [Fetch] into a file, streamed and of any size unless it is sealed.
// The file appears, or is replaced, only after size and digest matched. Only its
// owner can read it.
func FetchFile(ctx context.Context, store BlobStore, reference BlobReference, path string, keys ...*UnsealKey) error {
	stream, err := FetchStream(ctx, store, reference, keys...)
	if err != nil {
		return err
	}
	defer stream.Close()
	_, err = atomicfile.Write(path, stream)
	return err
}

// FetchStream is [Fetch] as a stream, of any size unless it is sealed. What it
// gives is NOT verified until all was read: on a mismatch, an error takes the
// place of the last bytes, and the earlier ones must be thrown away.
func FetchStream(ctx context.Context, store BlobStore, reference BlobReference, keys ...*UnsealKey) (io.ReadCloser, error) {
	if !isSealed(reference) {
		return fetchStored(ctx, store, reference)
	}
	content, err := Fetch(ctx, store, reference, keys...)
	if err != nil {
		return nil, err
	}
	return io.NopCloser(bytes.NewReader(content)), nil
}

func isSealed(reference BlobReference) bool { return reference.Sealed != nil && *reference.Sealed }

func fetchStored(ctx context.Context, store BlobStore, reference BlobReference) (io.ReadCloser, error) {
	digest, err := ParseBlobDigest(reference.Digest)
	if err != nil {
		return nil, err
	}
	if reference.Size < 0 {
		return nil, fmt.Errorf("amf: the size of a blob cannot be %d", reference.Size)
	}
	stored, err := store.Get(ctx, digest)
	if err != nil {
		return nil, fmt.Errorf("amf: fetching %v: %w", digest, err)
	}
	sized := &sizedReader{source: interruptible{ctx, stored}, size: reference.Size}
	return struct {
		io.Reader
		io.Closer
	}{checkDigest(sized, digest), stored}, nil
}
