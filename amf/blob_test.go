package amf_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/amf"
)

func noise(size int64) io.Reader { return io.LimitReader(rand.NewChaCha8([32]byte{}), size) }

func tempStore(t testing.TB) (store *amf.DirStore, dir string) {
	t.Helper()
	dir = t.TempDir()
	return must(amf.NewDirStore(dir)), dir
}

func filesUnder(t *testing.T, dir string) (paths []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// servedBlob is a store that answers every digest with one stream.
type servedBlob struct {
	amf.BlobStore
	stream io.Reader
}

func (s servedBlob) Get(context.Context, amf.BlobDigest) (io.ReadCloser, error) {
	return io.NopCloser(s.stream), nil
}

func TestContentComesBackFromAnyKindOfReader(t *testing.T) {
	for _, size := range []int64{0, 1, 32 << 10, 100_001} {
		content := must(io.ReadAll(noise(size)))
		partlyRead := bytes.NewReader(append([]byte("head"), content...))
		must(partlyRead.Seek(4, io.SeekStart))
		digits := fmt.Sprintf("%x", sha256.Sum256(content))
		for _, source := range []io.Reader{partlyRead, noise(size), iotest.DataErrReader(noise(size))} {
			store, dir := tempStore(t)
			reference := must(amf.Attach(t.Context(), store, source, "a/b"))
			if diff := cmp.Diff(amf.BlobReference{Digest: "sha256:" + digits, Size: size, MediaType: "a/b"}, reference); diff != "" {
				t.Error(diff)
			}
			// The layout is a stored format.
			if diff := cmp.Diff([]string{"sha256/" + digits[:2] + "/" + digits}, filesUnder(t, dir)); diff != "" {
				t.Error(diff)
			}
			for _, from := range []amf.BlobStore{store, servedBlob{stream: iotest.DataErrReader(noise(size))}} {
				stream := must(amf.FetchStream(t.Context(), from, reference))
				if err := errors.Join(iotest.TestReader(stream, content), stream.Close()); err != nil {
					t.Errorf("%d bytes: %.200v", size, err)
				}
			}
		}
	}
}

func TestABlobThatDoesNotMatchIsRefused(t *testing.T) {
	content := must(io.ReadAll(noise(100_000)))
	flipped := slices.Clone(content)
	flipped[70_000] ^= 1
	for mention, stored := range map[string][]byte{
		"its digest is":               flipped,
		"longer than 100000 bytes":    append(slices.Clone(content), 0),
		"has 99999 bytes, not 100000": content[:len(content)-1],
	} {
		store, _ := tempStore(t)
		reference := must(amf.Attach(t.Context(), store, bytes.NewReader(content), "a/b"))
		out := t.TempDir()
		old := filepath.Join(out, "old")
		if err := errors.Join(os.WriteFile(store.Path(sha256.Sum256(content)), stored, 0o600), os.WriteFile(old, []byte("kept"), 0o600)); err != nil {
			t.Fatal(err)
		}

		_, inMemory := amf.Fetch(t.Context(), store, reference)
		stream := must(amf.FetchStream(t.Context(), store, reference))
		_, upToTheSize := io.ReadFull(stream, make([]byte, reference.Size))
		_, readOn := stream.Read(make([]byte, 1))
		stream.Close()
		for _, err := range []error{
			inMemory, upToTheSize, readOn,
			amf.FetchFile(t.Context(), store, reference, old),
			amf.FetchFile(t.Context(), store, reference, filepath.Join(out, "new")),
		} {
			if !errors.Is(err, amf.ErrBlobMismatch) || !strings.Contains(err.Error(), mention) {
				t.Errorf("got %v, want a mismatch that mentions %q", err, mention)
			}
		}
		if files := filesUnder(t, out); len(files) != 1 || string(must(os.ReadFile(old))) != "kept" {
			t.Errorf("the folder was changed, and holds %q", files)
		}

		must(amf.Attach(t.Context(), store, bytes.NewReader(content), "a/b"))
		if _, err := amf.Fetch(t.Context(), store, reference); err != nil {
			t.Errorf("attaching again did not mend the store: %v", err)
		}
	}
}

func TestFetchingStopsOneBytePastTheSize(t *testing.T) {
	served := bytes.NewReader(make([]byte, 1<<20))
	reference := amf.BlobReference{Digest: amf.BlobDigest(sha256.Sum256(make([]byte, 1<<20))).String(), Size: 10}
	_, err := amf.Fetch(t.Context(), servedBlob{stream: served}, reference)
	if read := 1<<20 - served.Len(); !errors.Is(err, amf.ErrBlobMismatch) || read != 11 {
		t.Errorf("got %v after %d bytes", err, read)
	}
}

func TestADigestNeverNamesAPath(t *testing.T) {
	digits := strings.Repeat("ab", 32)
	for _, digest := range []string{
		"", digits, "sha256:", "sha512:" + digits, "sha256:" + strings.ToUpper(digits), "sha256:" + digits + "\n",
		"sha256:" + digits[2:], "sha256:../" + digits[3:], "sha256:" + digits + "/..",
	} {
		// The store is nil, so asking it would panic.
		if _, err := amf.Fetch(t.Context(), nil, amf.BlobReference{Digest: digest}); err == nil || !strings.Contains(err.Error(), "64 lower-case hex") {
			t.Errorf("%q: got %v", digest, err)
		}
	}
}

func TestAFailedWriteLeavesNothingInTheStore(t *testing.T) {
	store, dir := tempStore(t)
	digest, broken := amf.BlobDigest(sha256.Sum256([]byte("right"))), errors.New("broken")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx     context.Context
		content io.Reader
		want    error
	}{
		{t.Context(), strings.NewReader("wrong"), amf.ErrBlobMismatch},
		{t.Context(), io.MultiReader(strings.NewReader("ri"), iotest.ErrReader(broken)), broken},
		{cancelled, strings.NewReader("right"), context.Canceled},
	} {
		if _, err := store.PutStream(c.ctx, digest, c.content); !errors.Is(err, c.want) || filesUnder(t, dir) != nil {
			t.Errorf("got %v and the files %q, want %v", err, filesUnder(t, dir), c.want)
		}
	}
	if _, err := amf.Fetch(t.Context(), store, amf.BlobReference{Digest: digest.String()}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestSealedContent(t *testing.T) {
	const content = "for the planner's eyes"
	store, _ := tempStore(t)
	sealed := pulse(t, amf.SealToRecipient(team)).Wire
	reference := must(mustOpen(t, sealed, team, amf.UnsealWith(coderBox)).AttachToReply(t.Context(), store, strings.NewReader(content), "text/plain"))

	stored := must(os.ReadFile(store.Path(must(amf.ParseBlobDigest(reference.Digest)))))
	want := amf.BlobReference{Digest: fmt.Sprintf("sha256:%x", sha256.Sum256(stored)), Size: int64(len(content) + 48), MediaType: "text/plain", Sealed: new(true)}
	if diff := cmp.Diff(want, reference); diff != "" || bytes.Contains(stored, []byte(content)) {
		t.Errorf("stored %q\n%s", stored, diff)
	}
	if got, err := amf.Fetch(t.Context(), store, reference, coderBox, plannerBox); string(got) != content {
		t.Errorf("got %q, %v", got, err)
	}
	_, err := amf.Fetch(t.Context(), store, reference, coderBox)
	wantRefusal(t, err, amf.ErrUnseal, "another key")

	if _, err := mustOpen(t, sealed, plannerKey.Public(), amf.UnsealWith(coderBox)).AttachToReply(t.Context(), store, strings.NewReader(content), ""); err == nil {
		t.Error("content was attached with no key to seal it to")
	}
	if _, err := amf.AttachSealed(t.Context(), store, strings.NewReader(content), "", nil); err == nil {
		t.Error("content was attached with a nil key")
	}
	reference.Size = amf.MaxBlobInMemory + 48 + 1
	if err := amf.FetchFile(t.Context(), nil, reference, filepath.Join(t.TempDir(), "out")); !errors.Is(err, amf.ErrBlobTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestBlobsFindsReferencesAtAnyDepth(t *testing.T) {
	first, second := amf.BlobReference{Digest: amf.BlobDigest{1}.String(), Size: 1}, amf.BlobReference{Digest: amf.BlobDigest{2}.String(), Sealed: new(true)}
	data := []any{first, map[string]any{"digest": "md5:00", "size": 1, "mediaType": "", "pages": []any{second}}}
	m := mustOpen(t, fromPlanner(t, amf.NewEvent("scan", data), secret), secret)
	if diff := cmp.Diff([]amf.BlobReference{first, second}, m.Blobs()); diff != "" {
		t.Error(diff)
	}
	if blobs := mustOpen(t, pulse(t).Wire, team).Blobs(); blobs != nil {
		t.Errorf("a heartbeat has %v", blobs)
	}
}

// passThrough attaches and fetches size bytes, and returns how many were allocated.
func passThrough(t testing.TB, size int64) uint64 {
	t.Helper()
	store, dir := tempStore(t)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	reference := must(amf.Attach(t.Context(), store, noise(size), "a/b"))
	if err := amf.FetchFile(t.Context(), store, reference, filepath.Join(dir, "out")); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestContentIsStreamed(t *testing.T) {
	if allocated := passThrough(t, 16<<20); allocated > 2<<20 {
		t.Errorf("16 MiB took %d bytes of memory", allocated)
	}
}

func BenchmarkAttachAndFetch1GiB(b *testing.B) {
	b.SetBytes(1 << 30)
	for b.Loop() {
		if allocated := passThrough(b, 1<<30); allocated > 64e6 {
			b.Errorf("1 GiB took %d bytes of memory", allocated)
		}
	}
}
