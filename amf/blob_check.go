package amf

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
)

// checkedReader ends in io.EOF only if its source had the digest.
type checkedReader struct {
	source io.Reader
	digest BlobDigest
	hash   hash.Hash
}

func checkDigest(source io.Reader, digest BlobDigest) io.Reader {
	return &checkedReader{source: source, digest: digest, hash: sha256.New()}
}

func (c *checkedReader) Read(p []byte) (int, error) {
	n, err := c.source.Read(p)
	c.hash.Write(p[:n])
	if err == io.EOF {
		if actual := BlobDigest(c.hash.Sum(nil)); actual != c.digest {
			return 0, fmt.Errorf("%w: its digest is %v, not %v", ErrBlobMismatch, actual, c.digest)
		}
	}
	return n, err
}

// sizedReader reads a source that must have an exact size, and never more than
// one byte past that. The last bytes come together with io.EOF, so that a
// [checkedReader] can keep them from a caller that stops at the size.
type sizedReader struct {
	source     io.Reader
	size, read int64
	err        error
}

func (s *sizedReader) Read(p []byte) (n int, err error) {
	if s.err != nil || len(p) == 0 {
		return 0, s.err
	}
	if left := s.size - s.read; left > 0 {
		n, err = s.source.Read(p[:min(int64(len(p)), left)])
		s.read += int64(n)
	}
	if s.err = s.judge(err); s.err != nil && s.err != io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		return 0, s.err
	}
	return n, s.err
}

// judge returns how the stream ends after a read that gave err, or nil if it goes on.
func (s *sizedReader) judge(err error) error {
	switch {
	case err == nil && s.read == s.size:
		if _, err := io.ReadFull(s.source, make([]byte, 1)); err != nil {
			return err
		}
		return fmt.Errorf("%w: it is longer than %d bytes", ErrBlobMismatch, s.size)
	case errors.Is(err, io.EOF) && s.read < s.size:
		return fmt.Errorf("%w: it has %d bytes, not %d", ErrBlobMismatch, s.read, s.size)
	}
	return err
}

// interruptible stops a copy when ctx ends.
type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.source.Read(p)
}
