package relay_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"testing"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay"
	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

func randomBytes(seed byte, size int) []byte {
	return must(io.ReadAll(io.LimitReader(rand.NewChaCha8([32]byte{seed}), int64(size))))
}

func blobPath(content []byte) string {
	return protocol.BlobsPath + amf.BlobDigest(sha256.Sum256(content)).String()
}

func (r *testRelay) attach(agent string, content []byte, readers ...string) amf.BlobReference {
	r.t.Helper()
	reference, err := amf.Attach(r.t.Context(), r.client(agent).Blobs(), bytes.NewReader(content), "application/octet-stream", readers...)
	check(r.t, err)
	return reference
}

func (r *testRelay) expectBlob(agent string, reference amf.BlobReference, want []byte) {
	r.t.Helper()
	if got, err := amf.Fetch(r.t.Context(), r.client(agent).Blobs(), reference); err != nil || !bytes.Equal(got, want) {
		r.t.Fatalf("%s got %d bytes of %d, and the error %v", agent, len(got), len(want), err)
	}
}

func TestBlobIsOpenOnlyToItsUploaderAndReaders(t *testing.T) {
	t.Parallel()
	const awkward = "a&for=cy +%"
	r := startRelay(t, relay.Config{Keyring: keyringOf("ann", "bob", "cy", awkward)})
	for _, size := range []int{0, 1, 256 << 10, 3<<20 + 1} {
		content := randomBytes(1, size)
		reference := r.attach("ann", content, "bob", awkward, "*", ">")
		for _, agent := range []string{"ann", "bob", awkward} {
			r.expectBlob(agent, reference, content)
		}
		if _, err := amf.Fetch(t.Context(), r.client("cy").Blobs(), reference); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("another agent's fetch ends with %v", err)
		}
		r.expect(r.request(http.MethodGet, blobPath(content), "", nil), 401, "token")
	}
}

func TestKnowingADigestOpensNoBlob(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{})
	content, cy := randomBytes(1, 1<<20), r.token("cy")
	reference := r.attach("ann", content)
	for _, wrong := range [][]byte{nil, content[1:], randomBytes(2, 1<<20)} {
		r.expect(r.request(http.MethodPut, blobPath(content)+"?for=cy", cy, bytes.NewReader(wrong)), 400, "digest")
	}
	closed, absent := r.request(http.MethodGet, blobPath(content), cy, nil), r.request(http.MethodGet, blobPath(nil), cy, nil)
	r.expect(closed, 404, "blob")
	expectEqual(t, absent.body, closed.body)
	r.expect(r.request(http.MethodGet, protocol.BlobsPath+"sha256:*", cy, nil), 400, "digest")

	// A further upload adds readers. Neither it nor the failed ones take room.
	r.attach("ann", content, "bob")
	r = r.restart()
	r.expectBlob("ann", reference, content)
	r.expectBlob("bob", reference, content)
	if used := r.metric("blob_bytes"); used < 1<<20 || used > 1<<20+10_000 {
		t.Errorf("one blob of 1 MiB takes %v bytes", used)
	}
}

func TestSecondUploaderAddsReadersAndRemovesNone(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{Keyring: keyringOf("ann", "bob", "cy", "dee")})
	content := randomBytes(1, 300_000)
	reference := r.attach("ann", content, "bob", "bob")
	r.attach("cy", content, "dee")
	r.expect(r.request(http.MethodPut, blobPath(content), r.token("bob"), bytes.NewReader(content[1:])), 400, "digest")
	for _, agent := range []string{"ann", "bob", "cy", "dee"} {
		r.expectBlob(agent, reference, content)
	}
	head := r.request(http.MethodHead, blobPath(content), r.token("dee"), nil)
	r.expect(head, http.StatusOK, "")
	expectEqual(t, "300000", head.header.Get("Content-Length"))
}

func TestBlobLimits(t *testing.T) {
	t.Parallel()
	r := startRelay(t, relay.Config{MaxBlobSize: 10_000, MaxBlobStorage: 100_000})
	ann := r.token("ann")
	put := func(content []byte) response {
		return r.request(http.MethodPut, blobPath(content), ann, io.MultiReader(bytes.NewReader(content)))
	}
	r.expect(put(make([]byte, 10_001)), 413, "too-large")
	first := r.attach("ann", randomBytes(0, 10_000))
	answer := put(randomBytes(1, 10_000))
	for seed := byte(2); answer.Status == http.StatusCreated && seed < 10; seed++ {
		answer = put(randomBytes(seed, 10_000))
	}
	r.expect(answer, 503, "share-full")
	r.expectBlob("ann", first, randomBytes(0, 10_000))
	r.attach("bob", randomBytes(100, 10_000))
	r.accept(note("ann", "bob", "mail has its own room", nil))
}
