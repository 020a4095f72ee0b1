package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"time"
)

var ErrDigest = errors.New("the content does not have that digest")

// A blob outlives mail by blobGrace, so a message may be sent some time after its
// upload. For half of that, its uploader's further uploads share the same chunks.
const blobGrace = 48 * time.Hour

func (s *Store) blobLifetime() time.Duration { return s.config.Retention + blobGrace }

// Blob is what a grant holds. Each reader has a grant, and the digest alone opens nothing.
type Blob struct {
	Subject  string    `json:"subject"`
	Size     int64     `json:"size"`
	StoredAt time.Time `json:"storedAt"`
}

func grantSubject(digest [sha256.Size]byte, reader Box) string {
	return grantPrefix + hex.EncodeToString(digest[:]) + "." + string(reader)
}

// PutBlob stores content for its uploader and for readers. It reads all of it even
// if it has it already, so that knowing a digest is never enough.
func (s *Store) PutBlob(ctx context.Context, uploader Box, digest [sha256.Size]byte, content io.Reader, readers []Box) error {
	owner := share{uploadedBy, uploader}
	hash := sha256.New()
	content = io.TeeReader(content, hash)
	blob, err := s.FindBlob(ctx, uploader, digest)
	isNew := errors.Is(err, ErrNotFound) || err == nil && time.Since(blob.StoredAt) > blobGrace/2
	if isNew {
		blob, err = s.writeBlob(ctx, owner, content)
	} else if err == nil {
		_, err = io.Copy(io.Discard, content)
	}
	if err == nil && [sha256.Size]byte(hash.Sum(nil)) != digest {
		err = ErrDigest
	}
	if err == nil {
		err = s.blobSpace.reserve(owner, 2*overhead*(1+len(readers)))
	}
	if err != nil {
		if isNew && blob.Subject != "" {
			_, _ = s.purge(context.WithoutCancel(ctx), blobStream, blob.Subject, 0) // else the chunks expire
		}
		return err
	}
	return s.grant(ctx, blob, digest, append(readers, uploader))
}

func (s *Store) writeBlob(ctx context.Context, owner share, content io.Reader) (Blob, error) {
	blob := Blob{StoredAt: time.Now()}
	buffer := make([]byte, s.chunkSize)
	for {
		n, err := fill(buffer, content)
		if n == 0 || err != nil {
			return blob, err
		}
		if blob.Subject == "" {
			address := newAddress(owner, n)
			address.upload = newUpload()
			blob.Subject = address.subject(blobPrefix)
		}
		if err := s.blobSpace.reserve(owner, n); err != nil {
			return blob, err
		}
		if err := s.publish(ctx, blob.Subject, buffer[:n]); err != nil {
			return blob, err
		}
		blob.Size += int64(n)
	}
}

// fill is io.ReadFull, but does not take a body that was cut off for one that ended.
func fill(buffer []byte, r io.Reader) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = r.Read(buffer[n:])
		n += more
	}
	if err == io.EOF {
		err = nil
	}
	return n, err
}

func (s *Store) grant(ctx context.Context, blob Blob, digest [sha256.Size]byte, readers []Box) error {
	data, err := json.Marshal(blob)
	if err != nil {
		return err
	}
	grants := make([]*message, len(readers))
	for i, reader := range readers {
		grants[i] = &message{subject: grantSubject(digest, reader), data: data}
	}
	return s.writeInOrder(ctx, grants)
}

// FindBlob returns ErrNotFound alike for a blob that is absent and one that is closed to reader.
func (s *Store) FindBlob(ctx context.Context, reader Box, digest [sha256.Size]byte) (blob Blob, _ error) {
	grant, err := s.get(ctx, blobStream, query{Last: grantSubject(digest, reader)})
	if err != nil {
		return blob, err
	}
	if err := json.Unmarshal(grant.Data, &blob); err != nil {
		return blob, err
	}
	// A grant is younger than its chunks, which must not expire during a download.
	if time.Since(blob.StoredAt) > s.blobLifetime()-time.Hour {
		return Blob{}, ErrNotFound
	}
	return blob, nil
}

// BlobChunks yields the content of a blob.
func (s *Store) BlobChunks(ctx context.Context, blob Blob) iter.Seq2[[]byte, error] {
	return s.chunks(ctx, blobStream, blob.Subject, blob.Size)
}
