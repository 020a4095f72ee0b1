package runner

import (
	"bytes"
	"encoding/base64"
	"encoding/json"

	"golang.org/x/crypto/nacl/box"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/internal/goamf"
)

func (c *testCase) judgeSigned(r *adapter.Signed) *Failure {
	if c.sign.X25519Public != nil {
		return c.judgeSealed(r)
	}
	return compareSigned(c.sign, c.signedText, c.wire, r)
}

// judgeSigning holds an envelope against the one that package amf makes.
func judgeSigning(request *adapter.Sign, r *adapter.Signed) *Failure {
	signedText, err := amf.SignedText(goamf.Draft(request))
	if err != nil {
		return failureOf(err)
	}
	// Signing the signed text spares integers that only the wire's spelling makes unsafe.
	canonical, err := requestToSign(signedText)
	if err != nil {
		return failureOf(err)
	}
	canonical.Secret, canonical.Ed25519Seed = request.Secret, request.Ed25519Seed
	wire, err := goamf.Sign(canonical)
	if err != nil {
		return failureOf(err)
	}
	return compareSigned(request, signedText, wire, r)
}

func compareSigned(request *adapter.Sign, signedText, wire []byte, r *adapter.Signed) *Failure {
	got := r.Wire.Decode()
	if bytes.Equal(got, wire) {
		return nil
	}
	signature, ok := signatureOf(got)
	if right, _ := signatureOf(wire); ok && signature != right {
		return explainSignature(request, signedText, right, signature, r)
	}
	failure := &Failure{Message: "the signature is right, but the envelope differs", Diff: newDiff("envelope", wire, got)}
	if !ok {
		failure.Message = "the envelope is not a JSON object with a signature"
	}
	failure.Hints = append([]string{hintEnvelope}, hintsAt(wire, got)...)
	return failure
}

func signatureOf(wire []byte) (signature string, ok bool) {
	var members map[string]json.RawMessage
	ok = json.Unmarshal(wire, &members) == nil && json.Unmarshal(members["signature"], &signature) == nil
	return signature, ok
}

// judgeSealed opens the box itself, since package amf would forgive a respelt
// content. Boxes are random, so the outer envelope is judged around the adapter's.
func (c *testCase) judgeSealed(r *adapter.Signed) *Failure {
	var outer struct {
		Payload struct{ Data struct{ Box []byte } }
	}
	if err := json.Unmarshal(r.Wire.Decode(), &outer); err != nil || outer.Payload.Data.Box == nil {
		return newFailure("the envelope holds no box: "+shorten(string(r.Wire.Decode())), hintBox)
	}
	sealed := outer.Payload.Data.Box
	content, ok := box.OpenAnonymous(nil, sealed, (*[keySize]byte)(c.sign.X25519Public.Decode()), (*[keySize]byte)(c.reader.Decode()))
	if !ok {
		return newFailure("the recipient's key does not open the box", hintBox)
	}
	if !bytes.Equal(content, c.signedText) {
		return textFailure("the box holds another text than the signed text", goamf.Draft(c.sign), c.signedText, content)
	}
	request := *c.sign
	request.Payload = adapter.NewBytes(`{"type":"event","topic":"amf.sealed","data":{"box":"` + base64.StdEncoding.EncodeToString(sealed) + `"}}`)
	return judgeSigning(&request, r)
}
