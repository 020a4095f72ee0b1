package amf_test

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os/exec"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/gen/testkit"
)

func TestTheVerifiersKeyDecidesTheAlgorithm(t *testing.T) {
	payload := amf.NewHeartbeat(amf.Alive)
	public := plannerKey.Public()
	for _, asSecret := range []string{public.String(), string(must(hex.DecodeString(public.String())))} {
		forged := fromPlanner(t, payload, must(amf.NewSecret(asSecret)))
		for _, keys := range []amf.Keys{public, team} {
			_, err := amf.Open(forged, keys)
			wantRefusal(t, err, amf.ErrSignature, "the key is an Ed25519 key")
		}
	}
	_, err := amf.Open(fromPlanner(t, payload, plannerKey), secret)
	wantRefusal(t, err, amf.ErrSignature, "the key is a shared secret")
}

// remoteSigner stands for a key in a KMS.
type remoteSigner struct {
	key     ed25519.PrivateKey
	failure error
}

func (s *remoteSigner) Public() crypto.PublicKey { return s.key.Public() }

func (s *remoteSigner) Sign(_ io.Reader, message []byte, _ crypto.SignerOpts) ([]byte, error) {
	return ed25519.Sign(s.key, message), s.failure
}

func TestAnyCryptoSignerSigns(t *testing.T) {
	remote := &remoteSigner{key: ed25519.NewKeyFromSeed(seedFrom(1))}
	key := must(amf.NewPrivateKey(remote))
	mustOpen(t, fromPlanner(t, amf.NewHeartbeat(amf.Alive), key), team)

	remote.failure = errors.New("quota")
	if _, err := amf.Sign("planner", amf.Broadcast(), amf.NewHeartbeat(amf.Alive), key); !errors.Is(err, remote.failure) || errors.As(err, new(*amf.Error)) {
		t.Errorf("got %v, want the signer's own error", err)
	}
}

func TestUnusableKeysAreErrors(t *testing.T) {
	failure := func(_ any, err error) error { return err }
	wire := fromPlanner(t, amf.NewHeartbeat(amf.Alive), secret)
	sign := func(key amf.Signer, options ...amf.SignOption) error {
		return failure(amf.Sign("planner", amf.To("coder"), amf.NewHeartbeat(amf.Alive), key, options...))
	}
	for name, err := range map[string]error{
		"empty secret":     failure(amf.NewSecret("")),
		"seed as a key":    failure(amf.NewPrivateKey(ed25519.PrivateKey(seedFrom(1)))),
		"ECDSA":            failure(amf.NewPrivateKey(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)))),
		"short public key": failure(amf.NewPublicKey(seedFrom(1)[1:])),
		"short seal key":   failure(amf.NewSealKey(seedFrom(1)[1:])),
		"short unseal key": failure(amf.NewUnsealKey(seedFrom(1)[1:])),
		"zero seal key":    failure(amf.NewSealKey(seedFrom(0))),
		"nil signer":       sign(nil),
		"nil secret":       sign((*amf.Secret)(nil)),
		"zero secret":      sign(&amf.Secret{}),
		"zero private key": sign(&amf.PrivateKey{}),
		"seal to nil":      sign(secret, amf.SealTo(nil)),
		"seal to zero":     sign(secret, amf.SealTo(&amf.SealKey{})),
		"seal by nil":      sign(secret, amf.SealToRecipient(nil)),
		"open with nil":    failure(amf.Open(wire, nil)),
		"open with zero":   failure(amf.Open(wire, &amf.Secret{})),
		"nil keyring":      failure(amf.Open(wire, (*amf.Keyring)(nil))),
		"nil in a keyring": failure(amf.Open(wire, amf.NewKeyring(map[string]amf.Agent{"planner": {Keys: []amf.Key{nil}}}))),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestPublicKeysThatAnyoneCanSignForAreRefused(t *testing.T) {
	neutral := "01" + strings.Repeat("00", 31)
	forgery := must(hex.DecodeString(neutral + strings.Repeat("00", 32)))
	for _, digits := range []string{
		neutral, strings.Repeat("00", 32), strings.Repeat("00", 31) + "80",
		"26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc85",
		"c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
		"ec" + strings.Repeat("ff", 30) + "7f", "ed" + strings.Repeat("ff", 31), "ee" + strings.Repeat("ff", 30) + "7f",
	} {
		key, forged := must(hex.DecodeString(digits)), false
		for message := byte(0); message < 200 && !forged; message++ {
			forged = ed25519.Verify(key, []byte{message}, forgery)
		}
		if _, err := amf.NewPublicKey(key); err == nil || !forged {
			t.Errorf("%s: forged is %v, and the error is %v", digits, forged, err)
		}
	}
}

func TestKeysNeverPrint(t *testing.T) {
	const material = "0123456789abcdefghijklmnopqrstuv"
	s := must(amf.NewSecret(material))
	private := must(amf.NewPrivateKey(ed25519.NewKeyFromSeed([]byte(material))))
	unseal := must(amf.NewUnsealKey([]byte(material)))
	keyring := amf.NewKeyring(map[string]amf.Agent{"a": {Keys: []amf.Key{s}, LoginSecret: s}})
	fromPlanner(t, amf.NewHeartbeat(amf.Alive), s)

	var printed bytes.Buffer
	for _, key := range []any{s, *s, private, *private, unseal, *unseal, keyring, amf.UnsealWith(unseal)} {
		for _, value := range []any{key, struct{ Exported, unexported any }{key, key}} {
			for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%x", "%d"} {
				fmt.Fprintf(&printed, verb, value)
			}
			_ = json.NewEncoder(&printed).Encode(value) // refusing is as good as hiding
			slog.New(slog.NewTextHandler(&printed, nil)).Info("", "key", value)
		}
	}
	start := []byte(material[:6])
	for _, form := range []string{string(start), hex.EncodeToString(start), base64.StdEncoding.EncodeToString(start), "48 49 50", "0x30, 0x31"} {
		if strings.Contains(printed.String(), form) {
			t.Errorf("a key was printed as %s", form)
		}
	}
}

func openssl(t *testing.T, input []byte, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testkit.Tool(t, "openssl"), args...)
	cmd.Stdin = bytes.NewReader(input)
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("openssl %v: %v", args, err)
	}
	return output
}

func TestKeysMadeByOpenSSLWork(t *testing.T) {
	signing, unsealing := openssl(t, nil, "genpkey", "-algorithm", "ed25519"), openssl(t, nil, "genpkey", "-algorithm", "x25519", "-text")
	verifying, sealing := openssl(t, signing, "pkey", "-pubout"), openssl(t, unsealing, "pkey", "-pubout")
	asWindowsSavesIt := func(file []byte) []byte { return []byte("\ufeff" + strings.ReplaceAll(string(file), "\n", "\r\n")) }

	wire := fromPlanner(t, amf.NewEvent("t", nil), must(amf.ParsePrivateKey(asWindowsSavesIt(signing))), amf.SealTo(must(amf.ParseSealKey(sealing))))
	mustOpen(t, wire, must(amf.ParsePublicKey(verifying)), amf.UnsealWith(must(amf.ParseUnsealKey(unsealing))))

	for mention, file := range map[string][]byte{
		"an X25519 private key": unsealing,
		"an Ed25519 public key": verifying,
		"passphrase":            openssl(t, signing, "pkey", "-aes256", "-passout", "pass:test"),
		"ecdsa.PrivateKey":      openssl(t, nil, "genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256"),
		"no PEM block":          []byte("text"),
	} {
		if _, err := amf.ParsePrivateKey(file); !strings.Contains(fmt.Sprint(err), mention) {
			t.Errorf("got %v, want a mention of %q", err, mention)
		}
	}
}
