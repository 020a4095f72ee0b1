package envelope

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash"
	"io"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/amfkit/amfkit/schema"
)

// ErrMismatch is a reference's refusal of a signature.
var ErrMismatch = errors.New("the signature does not match")

// Floor is the cryptography that no implementation can skip. It reuses its state
// and does not allocate.
type Floor struct {
	mac         hash.Hash
	digest, sum [sha256.Size]byte
	spelt       [2 * sha256.Size]byte
}

// NewFloor returns the floor for a secret.
func NewFloor(secret string) *Floor { return &Floor{mac: hmac.New(sha256.New, []byte(secret))} }

// Sign returns the signature in hex, good until the next call.
func (f *Floor) Sign(signedText []byte) []byte {
	f.digest = sha256.Sum256(signedText)
	f.mac.Reset()
	f.mac.Write(f.digest[:])
	return hex.AppendEncode(f.spelt[:0], f.mac.Sum(f.sum[:0]))
}

// Verify compares a signature with that of signedText.
func (f *Floor) Verify(signedText []byte, signature string) error {
	if string(f.Sign(signedText)) != signature {
		return ErrMismatch
	}
	return nil
}

// Conventional opens envelopes with encoding/json and jsonschema/v5. It takes the
// members as they arrived, so it verifies only what is spelt as it was signed.
type Conventional struct {
	schema *jsonschema.Schema
	floor  *Floor
}

// NewConventional compiles the envelope's schema.
func NewConventional(secret string) (*Conventional, error) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat = true
	compiler.LoadURL = func(url string) (io.ReadCloser, error) {
		return schema.FS.Open(strings.TrimPrefix(url, schema.BaseURL))
	}
	compiled, err := compiler.Compile(schema.BaseURL + "envelope.json")
	return &Conventional{schema: compiled, floor: NewFloor(secret)}, err
}

// Open validates and verifies.
func (c *Conventional) Open(wire []byte) error {
	var value any
	if err := json.Unmarshal(wire, &value); err != nil {
		return err
	}
	if err := c.schema.Validate(value); err != nil {
		return err
	}
	var m struct {
		ID, Sender, Recipient, SentAt, Payload json.RawMessage
		Signature                              string
	}
	if err := json.Unmarshal(wire, &m); err != nil {
		return err
	}
	signedText := bytes.Join([][]byte{
		[]byte(`{"id":`), m.ID, []byte(`,"sender":`), m.Sender, []byte(`,"recipient":`), m.Recipient,
		[]byte(`,"sentAt":`), m.SentAt, []byte(`,"payload":`), m.Payload, []byte(`}`),
	}, nil)
	return c.floor.Verify(signedText, m.Signature)
}
