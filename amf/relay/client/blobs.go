package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

// Blobs returns the relay as a store for [amf.Attach] and [amf.Fetch]. A blob is
// open only to its uploader and to the readers that it names.
func (c *Client) Blobs() amf.BlobStore { return blobStore{c} }

type blobStore struct{ *Client }

func (s blobStore) Put(ctx context.Context, digest amf.BlobDigest, content *io.SectionReader, readers []string) error {
	path := protocol.BlobsPath + digest.String()
	if len(readers) > 0 {
		path += "?" + url.Values{"for": readers}.Encode()
	}
	err := s.call(ctx, request{method: http.MethodPut, path: path, body: content, contentType: "application/octet-stream", status: http.StatusCreated}, nil)
	return withCause(err, "digest", amf.ErrBlobMismatch)
}

func (s blobStore) Get(ctx context.Context, digest amf.BlobDigest) (content io.ReadCloser, _ error) {
	get := request{method: http.MethodGet, path: protocol.BlobsPath + digest.String(), status: http.StatusOK}
	err := s.retry(ctx, func() error {
		return s.withToken(ctx, get, func(r request) (err error) {
			content, err = s.open(ctx, r)
			return err
		})
	})
	return content, withCause(err, "blob", fs.ErrNotExist)
}

// withCause gives a refusal the error that an amf.BlobStore promises for it.
func withCause(err error, reason string, cause error) error {
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Reason == reason {
		return fmt.Errorf("%w: %w", cause, err)
	}
	return err
}
