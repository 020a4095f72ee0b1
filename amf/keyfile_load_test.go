package amf_test

import (
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/amf"
)

func TestKeysLoadFromPaths(t *testing.T) {
	dir := t.TempDir()
	save := func(name string, content []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	asPEM := func(key any) []byte {
		return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})
	}
	public, seal := privateKeyFrom(1).Public().String(), unsealKeyFrom(2).Public().String()
	signing := save("signing.pem", asPEM(ed25519.NewKeyFromSeed(seedFrom(1))))
	unsealing := save("unsealing.pem", asPEM(must(ecdh.X25519().NewPrivateKey(seedFrom(2)))))

	got := []string{
		must(amf.LoadPrivateKey(signing)).Public().String(),
		must(amf.LoadPublicKey(save("public.hex", []byte(public)))).String(),
		must(amf.LoadUnsealKey(unsealing)).Public().String(),
		must(amf.LoadSealKey(save("seal.hex", []byte(seal)))).String(),
	}
	if diff := cmp.Diff([]string{public, public, seal, seal}, got); diff != "" {
		t.Errorf("public keys (-want +got):\n%s", diff)
	}

	if _, err := amf.LoadPrivateKey(unsealing); err == nil || !strings.Contains(err.Error(), unsealing) {
		t.Errorf("a key of another kind gives %v, want an error that names the file", err)
	}
	if _, err := amf.LoadPrivateKey(filepath.Join(dir, "absent.pem")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v, want fs.ErrNotExist", err)
	}
}
