// Package amf builds, signs and opens messages in AMF, the Agent Message
// Format: a signed JSON envelope around one of five payloads.
//
// A sender builds a payload and calls [Sign]. A receiver calls [Open], which
// parses, validates and verifies the bytes, and returns a [Message] that holds
// only what was signed.
//
// Messages are signed with a shared [Secret] or an Ed25519 [PrivateKey], and a
// [Keyring] holds the keys of many senders. [SealTo] encrypts a payload for its
// recipient.
//
// Keys, keyrings and options are safe for concurrent use.
package amf

import (
	"time"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/generated"
)

const (
	// Version is the version of the protocol that this package implements.
	Version = "0.2"
	// WireVersion is the member "amf" of every envelope, also in version 0.2.
	WireVersion = "0.1"
)

// The five payloads. [Message.Payload] returns a pointer to one of them.
type (
	// TaskRequest asks the recipient to carry out a task.
	TaskRequest = generated.TaskRequest
	// TaskResult is the outcome of a task.
	TaskResult = generated.TaskResult
	// Event is a notice that expects no answer.
	Event = generated.Event
	// Heartbeat is an agent's report on its own health.
	Heartbeat = generated.Heartbeat
	// ErrorPayload reports a fault, such as a message that could not be handled.
	ErrorPayload = generated.ErrorPayload
)

type (
	// Envelope is an envelope that was decoded but NOT verified: anyone may have
	// written it. It serves to store or route one; [Open] gives what can be trusted.
	Envelope = generated.Envelope
	// Metadata is the member "metadata" of a payload. See [WithMetadata].
	Metadata = generated.Metadata
	// Timestamp is an RFC 3339 time, in the spelling that is signed.
	Timestamp = generated.Timestamp
	// Raw is the JSON text of any value. Empty means absent.
	Raw = jsonrt.Raw
	// TaskStatus tells how a task ended.
	TaskStatus = generated.TaskStatus
	// HeartbeatStatus is the state of an agent.
	HeartbeatStatus = generated.HeartbeatStatus
)

// The ways in which a task ends.
const (
	Success = generated.TaskStatusSuccess
	Failure = generated.TaskStatusFailure
	Partial = generated.TaskStatusPartial
)

// The states of an agent.
const (
	Alive        = generated.HeartbeatStatusAlive
	Degraded     = generated.HeartbeatStatusDegraded
	ShuttingDown = generated.HeartbeatStatusShuttingDown
)

// Null is the JSON value null. As input, output or data it makes another
// message than nil does, which leaves the member out.
const Null Raw = "null"

// Instant is a time to be signed. A [time.Time] is written as JavaScript writes
// it, in UTC with three decimals. A [Timestamp] is written as it stands.
type Instant interface{ time.Time | Timestamp }

func timestampOf[T Instant](instant T) Timestamp {
	if t, ok := any(instant).(time.Time); ok {
		// The layout without decimals has a fast path.
		text, ms := t.UTC().AppendFormat(make([]byte, 0, 32), time.RFC3339), t.Nanosecond()/1e6
		return Timestamp(append(text[:len(text)-1], '.', '0'+byte(ms/100), '0'+byte(ms/10%10), '0'+byte(ms%10), 'Z'))
	}
	return any(instant).(Timestamp)
}

// Recipient is whom a message is for: [To] one agent, or a [Broadcast].
type Recipient struct {
	agent    string
	everyone bool
}

// To addresses one agent. Signing refuses an empty name.
func To(agent string) Recipient { return Recipient{agent: agent} }

// Broadcast addresses every agent.
func Broadcast() Recipient { return Recipient{everyone: true} }
