package relay

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/internal/store"
)

func (x *exchange) digest() (amf.BlobDigest, error) {
	digest, err := amf.ParseBlobDigest(x.PathValue("digest"))
	if err != nil {
		return digest, refuse(http.StatusBadRequest, "digest", err.Error())
	}
	return digest, nil
}

func (r *Relay) putBlob(x *exchange, uploader store.Box) error {
	digest, err := x.digest()
	if err != nil {
		return err
	}
	query, err := x.query()
	if err != nil {
		return err
	}
	var readers []store.Box
	for _, id := range query["for"] {
		readers = append(readers, store.BoxOf(id))
	}
	if err := r.store.PutBlob(x.Context(), uploader, digest, x.body(r.config.MaxBlobSize), readers); err != nil {
		return fmt.Errorf("storing a blob: %w", err)
	}
	return x.answer(http.StatusCreated, map[string]string{"digest": digest.String()})
}

func (r *Relay) getBlob(x *exchange, reader store.Box) error {
	digest, err := x.digest()
	if err != nil {
		return err
	}
	blob, err := r.store.FindBlob(x.Context(), reader, digest)
	if errors.Is(err, store.ErrNotFound) {
		return refuse(http.StatusNotFound, "blob", "there is no such blob for this agent")
	} else if err != nil {
		return fmt.Errorf("finding a blob: %w", err)
	}
	x.header().Set("Content-Type", "application/octet-stream")
	x.header().Set("Content-Length", strconv.FormatInt(blob.Size, 10))
	x.begin(http.StatusOK)
	if x.Method == http.MethodHead {
		return nil
	}
	for chunk, err := range r.store.BlobChunks(x.Context(), blob) {
		if err == nil {
			err = x.write(chunk)
		}
		if err != nil {
			return fmt.Errorf("sending a blob: %w", err)
		}
	}
	return nil
}
