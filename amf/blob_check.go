package amf

import (
	"context"
	"crypto/sha256"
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

func (s *sizedReader) Read(p []byte) (n int, _ error) {
	if s.err != nil {
		return 0, s.err
	}
	if left := s.size - s.read; left > 0 {
		n, s.err = s.source.Read(p[:min(int64(len(p)), left)])
		s.read += int64(n)
	}
	switch {
	case s.err == nil && s.read == s.size:
		if _, s.err = io.ReadFull(s.source, make([]byte, 1)); s.err == nil {
			s.err = fmt.Errorf("%w: it is longer than %d bytes", ErrBlobMismatch, s.size)
		}
	case s.err == io.EOF && s.read < s.size:
		s.err = fmt.Errorf("%w: it has %d bytes, not %d", ErrBlobMismatch, s.read, s.size)
	}
	if s.err != nil && s.err != io.EOF {
		return 0, s.err
	}
	return n, s.err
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
