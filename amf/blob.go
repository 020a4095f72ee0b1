package amf

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/generated"
)

// BlobReference stands in a message for bytes that a [BlobStore] holds. [Attach]
// makes one, and it may be put anywhere in input, output or data.
type BlobReference = generated.BlobReference

// MaxBlobInMemory is the size of the largest content that can be sealed, since
// a box opens only as a whole, and of the largest that [Fetch] returns.
const MaxBlobInMemory = 256 << 20

var (
	// ErrBlobMismatch is for bytes of another size or digest than was stated.
	ErrBlobMismatch = errors.New("amf: the blob does not match its reference")
	// ErrBlobTooLarge is for content above [MaxBlobInMemory].
	ErrBlobTooLarge = fmt.Errorf("amf: content that is sealed or held in memory is limited to %d MiB", MaxBlobInMemory>>20)
)

// BlobStore holds bytes by their digest. Use one through [Attach] and [Fetch],
// which do not trust what it returns.
type BlobStore interface {
	// Put stores all of content, or nothing, and fails unless it has that digest.
	// Content knows its size and can be read again for a retry. A store that
	// controls access admits the agents in readers.
	Put(ctx context.Context, digest BlobDigest, content *io.SectionReader, readers []string) error
	// Get streams the stored bytes. If there are none, the error wraps [io/fs.ErrNotExist].
	Get(ctx context.Context, digest BlobDigest) (io.ReadCloser, error)
}

// BlobDigest is the SHA-256 of stored bytes. Stores are given this, never text
// from a message, so a digest cannot name a path.
type BlobDigest [sha256.Size]byte

const blobDigestPrefix = "sha256:"

// ParseBlobDigest reads "sha256:" and 64 lower-case hex digits.
func ParseBlobDigest(text string) (BlobDigest, error) {
	raw, err := hex.DecodeString(strings.TrimPrefix(text, blobDigestPrefix))
	if err != nil || len(raw) != sha256.Size || BlobDigest(raw).String() != text {
		return BlobDigest{}, fmt.Errorf("amf: %s is not %q and 64 lower-case hex digits", quote(text), blobDigestPrefix)
	}
	return BlobDigest(raw), nil
}

// String returns the digest as a reference holds it.
func (d BlobDigest) String() string { return blobDigestPrefix + hex.EncodeToString(d[:]) }

// Blobs returns the references in the payload's input, output or data, at any
// depth and in the order of the signed text.
func (m *Message) Blobs() []BlobReference {
	var content Raw
	switch p := m.Payload().(type) {
	case *TaskRequest:
		content = p.Input
	case *TaskResult:
		content = p.Output
	case *Event:
		content = p.Data
	}
	d, err := jsonrt.ParseDepth([]byte(content), len(content))
	if err != nil {
		return nil // there is no content
	}
	defer d.Release()
	return appendBlobs(nil, d, d.Root())
}

func appendBlobs(found []BlobReference, d *jsonrt.Doc, v *jsonrt.Value) []BlobReference {
	if v.Is(jsonrt.KindObject) && d.Passes(v, generated.BlobReferenceCodec.Check) {
		var reference BlobReference
		generated.BlobReferenceCodec.Decode(&reference, d, v)
		found = append(found, reference)
	}
	for member := v.FirstMember(); member != v.Next(); member = member.Next() {
		found = appendBlobs(found, d, member.Value())
	}
	for item := v.FirstItem(); item != v.Next(); item = item.Next() {
		found = appendBlobs(found, d, item)
	}
	return found
}
