// Package protocol holds what the relay and its Go client must agree on.
package protocol

import "time"

const (
	EnvelopesPath = "/v1/envelopes"
	TokensPath    = "/v1/tokens"
	InboxPath     = "/v1/inbox"
	AcksPath      = "/v1/acks"
	LeasesPath    = "/v1/leases"
	BlobsPath     = "/v1/blobs/"
	SetAsidePath  = "/v1/set-aside"
	HealthPath    = "/healthz"

	LoginTopic = "amf.relay.login"
)

const (
	// MaxSkew is how far sentAt may be from the relay's clock.
	MaxSkew       = 5 * time.Minute
	TokenLifetime = time.Hour

	MaxBatchBytes     = 64 << 20
	MaxBatchEnvelopes = 100_000
	MaxInboxMessages  = 1000
	MaxInboxWait      = time.Minute
	MaxReceipts       = 10_000
)

// Problem is the body of a refusal, as in RFC 9457.
type Problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	// Reason is a word for programs, Detail a sentence for people.
	Reason  string   `json:"reason"`
	Detail  string   `json:"detail"`
	Results []Result `json:"results,omitempty"`
}

// Result is the verdict on one line of a batch. Lines count from 1, blank ones included.
type Result struct {
	Line   int    `json:"line"`
	Status int    `json:"status"`
	Reason string `json:"reason,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Accepted counts repeats among the accepted envelopes.
type Accepted struct {
	Accepted int `json:"accepted"`
	Repeats  int `json:"repeats"`
}

type Token struct {
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"expiresAt"`
}

type Inbox struct {
	LeaseSeconds float64   `json:"leaseSeconds"`
	Messages     []Message `json:"messages"`
}

type Message struct {
	Receipt    string    `json:"receipt"`
	AcceptedAt time.Time `json:"acceptedAt"`
	Wire       string    `json:"wire"`
}

type Receipts struct {
	Receipts []string `json:"receipts"`
}

type Health struct {
	Status string `json:"status"`
	ID     string `json:"id"`
	// Durability is "synced" with the embedded server, and "cluster" where syncing
	// is a setting that the relay cannot see.
	Durability string `json:"durability"`
	Replicas   int    `json:"replicas"`
	Format     int    `json:"format"`
}

// SetAsidePage continues after the last number in it, until one is empty.
type SetAsidePage struct {
	Messages []SetAside `json:"messages"`
}

// SetAside describes a message that kept failing. Agent is empty if the keyring no longer has it.
type SetAside struct {
	Number     uint64    `json:"number"`
	Agent      string    `json:"agent"`
	Sender     string    `json:"sender"`
	ID         string    `json:"id"`
	Size       int       `json:"size"`
	AcceptedAt time.Time `json:"acceptedAt"`
	SetAsideAt time.Time `json:"setAsideAt"`
}
