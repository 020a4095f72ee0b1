package amf

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Attach stores the rest of content, unencrypted, and returns the reference to
// put in a message. For a message that will be sealed, use [AttachSealed].
// Readers are the agents that may fetch it from a store that controls access.
//
// Content of any size is streamed. It is read twice, because a store is told the
// digest first; what cannot be, such as a pipe, goes through a temporary file.
func Attach(ctx context.Context, store BlobStore, content io.Reader, mediaType string, readers ...string) (BlobReference, error) {
	source, start, ok := rereadable(content)
	hash := sha256.New()
	var sink io.Writer = hash
	if !ok {
		spool, err := os.CreateTemp("", "amf-attach-*")
		if err != nil {
			return BlobReference{}, fmt.Errorf("amf: attaching: %w", err)
		}
		// Where an open file can be removed, not even a crash leaves it behind.
		if os.Remove(spool.Name()) != nil {
			defer os.Remove(spool.Name())
		}
		defer spool.Close()
		source, sink = spool, io.MultiWriter(hash, spool)
	}
	size, err := io.Copy(sink, interruptible{ctx, content})
	if err != nil {
		return BlobReference{}, fmt.Errorf("amf: attaching: %w", err)
	}
	digest := BlobDigest(hash.Sum(nil))
	if err := store.Put(ctx, digest, io.NewSectionReader(source, start, size), readers); err != nil {
		if errors.Is(err, ErrBlobMismatch) {
			return BlobReference{}, fmt.Errorf("amf: the content changed while it was attached: %w", err)
		}
		return BlobReference{}, fmt.Errorf("amf: storing %v: %w", digest, err)
	}
	return BlobReference{Digest: digest.String(), Size: size, MediaType: mediaType}, nil
}

// rereadable returns where the rest of content can be read again, if it can.
func rereadable(content io.Reader) (_ io.ReaderAt, start int64, ok bool) {
	if file, ok := content.(interface{ Stat() (fs.FileInfo, error) }); ok {
		// A terminal seeks too, and files that the kernel makes up claim to be empty.
		if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
			return nil, 0, false
		}
	}
	if source, ok := content.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if start, err := source.Seek(0, io.SeekCurrent); err == nil {
			return source, start, true
		}
	}
	return nil, 0, false
}

// AttachSealed is [Attach] for a sealed message: the store gets only a box that
// is sealed to key, the recipient's. Content is limited to [MaxBlobInMemory].
func AttachSealed(ctx context.Context, store BlobStore, content io.Reader, mediaType string, key *SealKey, readers ...string) (BlobReference, error) {
	plaintext, err := io.ReadAll(io.LimitReader(interruptible{ctx, content}, MaxBlobInMemory+1))
	if err != nil {
		return BlobReference{}, fmt.Errorf("amf: attaching: %w", err)
	}
	if len(plaintext) > MaxBlobInMemory {
		return BlobReference{}, ErrBlobTooLarge
	}
	sealed, err := key.sealBytes(plaintext)
	if err != nil {
		return BlobReference{}, err
	}
	reference, err := Attach(ctx, store, bytes.NewReader(sealed), mediaType, readers...)
	if err == nil {
		reference.Sealed = new(true)
	}
	return reference, err
}

// AttachToReply stores content for the sender of m to read. If m was sealed, the
// content is sealed too, to the same key as a reply.
func (m *Message) AttachToReply(ctx context.Context, store BlobStore, content io.Reader, mediaType string) (BlobReference, error) {
	if !m.sealed {
		return Attach(ctx, store, content, mediaType, m.sender)
	}
	if m.replyKey() == nil {
		return BlobReference{}, fmt.Errorf("amf: the message was sealed, but no key is known to seal content to %s; use AttachSealed or Attach", quote(m.sender))
	}
	return AttachSealed(ctx, store, content, mediaType, m.replyKey(), m.sender)
}
