package amf_test

import (
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/amfkit/amfkit/amf"
)

func TestKeysLoadFromPaths(t *testing.T) {
	asPEM := func(key any) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}))
	}
	public, seal := privateKeyFrom(1).Public().String(), unsealKeyFrom(2).Public().String()
	signing := savedFile(t, asPEM(ed25519.NewKeyFromSeed(seedFrom(1))))
	unsealing := savedFile(t, asPEM(must(ecdh.X25519().NewPrivateKey(seedFrom(2)))))

	got := []string{
		must(amf.LoadPrivateKey(signing)).Public().String(),
		must(amf.LoadPublicKey(savedFile(t, public))).String(),
		must(amf.LoadUnsealKey(unsealing)).Public().String(),
		must(amf.LoadSealKey(savedFile(t, seal))).String(),
	}
	if diff := cmp.Diff([]string{public, public, seal, seal}, got); diff != "" {
		t.Errorf("public keys (-want +got):\n%s", diff)
	}

	if _, err := amf.LoadPrivateKey(unsealing); err == nil || !strings.Contains(err.Error(), unsealing) {
		t.Errorf("a key of another kind gives %v, want an error that names the file", err)
	}
	if _, err := amf.LoadPrivateKey(filepath.Join(t.TempDir(), "absent.pem")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v, want fs.ErrNotExist", err)
	}
}

func savedFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "clé privée")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSecretFilesAsPeopleSaveThem(t *testing.T) {
	for file, want := range map[string]string{
		"sé":                          "sé",
		"sé\r":                        "sé",
		"\ufeff\r\nsé\r\n  \r\n":      "sé",
		"\xff\xfes\x00\xe9\x00\n\x00": "sé",
		" sé \n":                      " sé ",
	} {
		wire := fromPlanner(t, amf.NewEvent("t", nil), must(amf.NewSecret(want)))
		if err := amf.Verify(wire, must(amf.LoadSecret(savedFile(t, file)))); err != nil {
			t.Errorf("%q is not read as %q: %v", file, want, err)
		}
	}
	for file, mention := range map[string]string{
		"  ":                         "empty",
		"\r\n":                       "empty",
		"s\xe9":                      "not text",
		"s\x00e\x00":                 "byte-order mark",
		"-----BEGIN PUBLIC KEY-----": "a PEM key",
	} {
		if _, err := amf.LoadSecret(savedFile(t, file)); !strings.Contains(fmt.Sprint(err), mention) {
			t.Errorf("%q gives %v, want a mention of %q", file, err, mention)
		}
	}
}

func TestPEMFilesAsPeopleSaveThem(t *testing.T) {
	der := must(x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed(seedFrom(1))))
	clean := string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
	inUTF16 := func(mark unicode.BOMPolicy) string {
		return must(unicode.UTF16(unicode.LittleEndian, mark).NewEncoder().String(clean))
	}
	for _, file := range []string{strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", "\r\n"), inUTF16(unicode.UseBOM)} {
		if key, err := amf.ParsePrivateKey([]byte(file)); err != nil || key.Public().String() != privateKeyFrom(1).Public().String() {
			t.Errorf("%q gives another key, or the error %v", file, err)
		}
	}
	for file, mention := range map[string]string{
		inUTF16(unicode.IgnoreBOM): "UTF-16 with a byte-order mark",
		clean[:60]:                 "cut short",
		strings.ReplaceAll("\n"+clean, "\n", "\n  "): "indented",
	} {
		if _, err := amf.ParsePrivateKey([]byte(file)); !strings.Contains(fmt.Sprint(err), mention) {
			t.Errorf("%q gives %v, want a mention of %q", file, err, mention)
		}
	}
}

func TestHugeFilesAreRefused(t *testing.T) {
	path := savedFile(t, "")
	if err := os.Truncate(path, 64<<20+1); err != nil {
		t.Fatal(err)
	}
	_, keyErr := amf.LoadPrivateKey(path)
	_, keyringErr := amf.LoadKeyring(path)
	for _, err := range []error{keyErr, keyringErr} {
		if want := path + " is larger than the limit of 64 MiB"; !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
