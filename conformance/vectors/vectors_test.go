package vectors

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func TestEveryCaseLoads(t *testing.T) {
	got := []int{len(Sign()), len(Verify()), len(Extensions()), len(Traffic(Small)), len(Traffic(Medium)), len(Traffic(Large))}
	if diff := cmp.Diff([]int{162, 107, 20, 500, 200, 6}, got); diff != "" {
		t.Errorf("numbers of cases (-want +got):\n%s", diff)
	}
}

// A loader that changed one byte of a text or secret would break its signature.
func TestSignCasesLoadExactly(t *testing.T) {
	for _, c := range Sign() {
		digest := sha256.Sum256([]byte(c.Canonical))
		mac := hmac.New(sha256.New, []byte(c.Secret))
		mac.Write(digest[:])
		if got := hex.EncodeToString(mac.Sum(nil)); got != c.Signature {
			t.Errorf("%s: the loaded text signs as %s, want %s", c.Name, got, c.Signature)
		}
		if broadcast := strings.Contains(c.Canonical, `,"recipient":null,"sentAt"`); broadcast != (c.Recipient == nil) {
			t.Errorf("%s: Recipient = %v, but broadcast = %t", c.Name, c.Recipient, broadcast)
		}
	}
}

func TestWireHexBecomesWire(t *testing.T) {
	var notUTF8 []string
	for _, c := range Verify() {
		if !utf8.ValidString(c.Wire) {
			notUTF8 = append(notUTF8, c.Name)
		}
	}
	if diff := cmp.Diff([]string{"malformed/not-utf8"}, notUTF8); diff != "" {
		t.Errorf("wires that are not UTF-8 (-want +got):\n%s", diff)
	}
}

func TestKeysAreDecoded(t *testing.T) {
	c := Extensions()[0]
	public := ed25519.NewKeyFromSeed(c.Ed25519Seed).Public()
	if !ed25519.PublicKey(c.Ed25519Public).Equal(public) {
		t.Errorf("%s: the seed gives the key %x, want %x", c.Name, public, c.Ed25519Public)
	}
}

func TestTrafficIsOneEnvelopeAnEntry(t *testing.T) {
	for _, size := range []Size{Small, Medium, Large} {
		for i, envelope := range Traffic(size) {
			if !json.Valid(envelope) || !bytes.HasSuffix(envelope, []byte("}")) {
				t.Errorf("%s traffic, entry %d is not exactly one object", size, i)
			}
		}
	}
}

func TestLoneSurrogatesArriveAsWTF8(t *testing.T) {
	got, err := decodeLines[SignCase]([]byte(`{"id":"cut \ud83d","recipient":"\ude00"}`))
	if err != nil {
		t.Fatal(err)
	}
	want := []SignCase{{ID: "cut \xed\xa0\xbd", Recipient: new("\xed\xb8\x80")}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
