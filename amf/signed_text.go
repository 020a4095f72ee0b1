package amf

import (
	"fmt"
	"sync"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// The members of an envelope that the protocol defines. The first five are
// signed, in this order.
const (
	idMember = iota
	senderMember
	recipientMember
	sentAtMember
	payloadMember
	signatureMember
	versionMember
	unknownMember

	signedMembers = payloadMember + 1
)

var memberNames = [unknownMember]string{"id", "sender", "recipient", "sentAt", "payload", "signature", "amf"}

func memberIndex(name string) int {
	switch name {
	case "id":
		return idMember
	case "sender":
		return senderMember
	case "recipient":
		return recipientMember
	case "sentAt":
		return sentAtMember
	case "payload":
		return payloadMember
	case "signature":
		return signatureMember
	case "amf":
		return versionMember
	}
	return unknownMember
}

// members holds the value of each member of an envelope, or nil. The last
// place has that of an unknown member, if there are any.
type members [unknownMember + 1]*jsonrt.Value

func findMembers(d *jsonrt.Doc) (found members) {
	for m := d.Root().FirstMember(); m != d.Root().Next(); m = m.Next() {
		found[memberIndex(d.Name(m))] = m.Value()
	}
	return found
}

// require reports the first of the first n members that is missing.
func (found *members) require(n int) error {
	for i, value := range found[:n] {
		if value == nil {
			return fmt.Errorf("the required member %q is missing", memberNames[i])
		}
	}
	return nil
}

// signedParts holds the JSON text of each signed member, as it is signed.
type signedParts [signedMembers]string

// borrowParts returns text that is valid until d is released.
func (found *members) borrowParts(d *jsonrt.Doc) (parts signedParts) {
	for i := range parts {
		parts[i] = d.Source(found[i])
	}
	return parts
}

func (p *signedParts) size() int {
	size := len(`{"id":,"sender":,"recipient":,"sentAt":,"payload":}`)
	for _, part := range p {
		size += len(part)
	}
	return size
}

func (p *signedParts) appendMembers(dst []byte) []byte {
	dst = append(append(dst, `"id":`...), p[idMember]...)
	dst = append(append(dst, `,"sender":`...), p[senderMember]...)
	dst = append(append(dst, `,"recipient":`...), p[recipientMember]...)
	dst = append(append(dst, `,"sentAt":`...), p[sentAtMember]...)
	return append(append(dst, `,"payload":`...), p[payloadMember]...)
}

func (p *signedParts) appendSignedText(dst []byte) []byte {
	return append(p.appendMembers(append(dst, '{')), '}')
}

func (p *signedParts) signedText() []byte {
	return p.appendSignedText(make([]byte, 0, p.size()))
}

const (
	wireOpening     = `{"amf":"` + WireVersion + `",`
	signatureMarker = `,"signature":"`
	wireClosing     = `"}`
)

// wireBeforeSignature begins the envelope as the TypeScript implementation writes
// it. The signature and wireClosing are to follow.
func (p *signedParts) wireBeforeSignature(signatureSize int) []byte {
	// One byte to spare lets the caller end the line without a copy.
	wire := make([]byte, 0, len(wireOpening)+p.size()+len(signatureMarker)+signatureSize+1)
	return append(p.appendMembers(append(wire, wireOpening...)), signatureMarker...)
}

// buffer is reusable room for text that does not outlive a call.
type buffer struct{ text []byte }

var buffers = sync.Pool{New: func() any { return new(buffer) }}

func newBuffer() *buffer { return buffers.Get().(*buffer) }

// release keeps a large buffer only while large texts keep coming.
func (b *buffer) release() {
	const small = 256 << 10
	if cap(b.text) <= small || len(b.text) >= cap(b.text)/4 && cap(b.text) <= 2*DefaultMaxSize {
		b.text = b.text[:0]
		buffers.Put(b)
	}
}

// SignedText returns the text that the signature of an envelope covers, for
// comparing implementations; the digest is its SHA-256. It neither validates nor
// verifies, and the envelope need have no signature.
func SignedText(envelope []byte, options ...OpenOption) ([]byte, error) {
	d, err := parseAsSigned(envelope, newOpenSettings(options).limits, acceptAll)
	if err != nil {
		return nil, err
	}
	defer d.Release()
	found := findMembers(d)
	if err := found.require(signedMembers); err != nil {
		return nil, refuse(ErrSchema, err)
	}
	parts := found.borrowParts(d)
	return parts.signedText(), nil
}
