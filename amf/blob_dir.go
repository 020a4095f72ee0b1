package amf

import (
	"context"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/amfkit/amfkit/amf/internal/atomicfile"
)

// DirStore is a [BlobStore] in a directory, which holds each blob at
// sha256/<first two hex digits>/<all 64>. Files appear whole, synced to disk and
// readable by their owner alone. Any number of processes may share it.
type DirStore struct {
	dir string
}

// NewDirStore returns the store in dir, which is made when it is first written to.
func NewDirStore(dir string) (*DirStore, error) {
	if dir == "" {
		return nil, errors.New("amf: the path of the blob store is empty")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return &DirStore{dir: dir}, nil
}

// Path returns the file that holds a blob, if it is stored.
func (s *DirStore) Path(digest BlobDigest) string {
	digits := hex.EncodeToString(digest[:])
	return filepath.Join(s.dir, "sha256", digits[:2], digits)
}

// Put implements [BlobStore]. Access is left to the file system.
func (s *DirStore) Put(ctx context.Context, digest BlobDigest, content *io.SectionReader, _ []string) error {
	_, err := s.PutStream(ctx, digest, content)
	return err
}

// PutStream stores content that can be read only once, such as an upload. If it
// has another digest, the error is [ErrBlobMismatch] and the store is unchanged.
func (s *DirStore) PutStream(ctx context.Context, digest BlobDigest, content io.Reader) (size int64, err error) {
	path := s.Path(digest)
	if err := atomicfile.MkdirAll(filepath.Dir(path)); err != nil {
		return 0, err
	}
	return atomicfile.Write(path, checkDigest(interruptible{ctx, content}, digest))
}

// Get implements [BlobStore].
func (s *DirStore) Get(_ context.Context, digest BlobDigest) (io.ReadCloser, error) {
	file, err := os.Open(s.Path(digest))
	if err != nil {
		return nil, err
	}
	return file, nil
}
