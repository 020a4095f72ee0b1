package store

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// FormatVersion covers this file, the streams' subjects, and what the messages
// hold. Data of any other version is refused.
const FormatVersion = 1

const (
	mailStream  = "AMF_MAIL"
	asideStream = "AMF_ASIDE"
	partStream  = "AMF_PARTS"
	blobStream  = "AMF_BLOBS"
	loginStream = "AMF_LOGINS"
	stateStream = "AMF_STATE"
)

// The first three are followed by an address.
const (
	mailPrefix  = "amf.mail."
	asidePrefix = "amf.aside."
	blobPrefix  = "amf.blob."

	partPrefix      = "amf.part."  // upload
	grantPrefix     = "amf.grant." // digest.box
	loginPrefix     = "amf.login." // box.hash of the token, or box.revoked
	joinedPrefix    = "amf.state.joined."
	identitySubject = "amf.state.identity"
)

// Box stands for an agent in subjects and consumer names, where its id, which
// may be any text of any length, cannot.
type Box string

const boxLength = 32

func BoxOf(agent string) Box {
	sum := sha256.Sum256([]byte(agent))
	return Box(hex.EncodeToString(sum[:boxLength/2]))
}

// share is what storage is divided by: an inbox, one sender's broadcasts, or one
// agent's blobs.
type share struct {
	kind string
	box  Box
}

const (
	toAgent    = "to"
	toAll      = "all"
	uploadedBy = "by"
)

// address is the end of a subject. JetStream counts messages by subject, but not
// bytes, so the subject also tells the rough size.
type address struct {
	share
	// sizeClass is the number of bits in the size.
	sizeClass int
	// upload names the chunks of a large envelope or of a blob.
	upload string
}

const noUpload = "0"

// overhead is about what JetStream adds to a message.
const overhead = 200

func newAddress(owner share, size int) address {
	return address{share: owner, sizeClass: bits.Len(uint(size + overhead)), upload: noUpload}
}

func newUpload() string { return rand.Text() }

func (a address) subject(prefix string) string {
	return prefix + a.kind + "." + string(a.box) + "." + strconv.Itoa(a.sizeClass) + "." + a.upload
}

func (a address) typicalSize() int64 { return 3 << a.sizeClass / 4 }

func parseAddress(subject string) (address, error) {
	if tokens := strings.Split(subject, "."); len(tokens) == 6 {
		if class, err := strconv.ParseUint(tokens[4], 10, 5); err == nil {
			return address{share{tokens[2], Box(tokens[3])}, int(class), tokens[5]}, nil
		}
	}
	return address{}, fmt.Errorf("no relay wrote the subject %q", subject)
}
