package relay

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/internal/store"
)

// The limits that apply where a [Config] sets no other.
const (
	DefaultAckWait        = 30 * time.Second
	DefaultMaxDeliveries  = 10
	DefaultRetention      = 30 * 24 * time.Hour
	DefaultMaxStorage     = 32 << 30
	DefaultMaxBlobStorage = 16 << 30
	DefaultMaxBlobSize    = 2 << 30
	DefaultRate           = 50_000
	DefaultClientTimeout  = 30 * time.Second
)

// Config describes a relay. It needs Keyring, and DataDir or NATS.URL. Relays that
// share a cluster need the same keyring and limits.
type Config struct {
	// Keyring names the agents. See also [Relay.SetKeyring].
	Keyring *amf.Keyring
	// DataDir holds the files of the embedded server.
	DataDir string
	// NATS names a cluster to use instead.
	NATS NATS
	// ID is what logins are addressed to. The default is random, and kept with the data.
	ID string
	// OperatorToken admits to the messages that were set aside. Without one, nobody is.
	OperatorToken string

	// AckWait is how long an agent has to acknowledge a message or extend its lease.
	AckWait time.Duration
	// MaxDeliveries is how often a message is delivered before it is set aside.
	MaxDeliveries int
	// Retention is how long a message waits in an inbox.
	Retention time.Duration
	// MaxStorage and MaxBlobStorage bound all mail and all blobs, in bytes.
	MaxStorage, MaxBlobStorage int64
	// MaxBlobSize bounds one blob.
	MaxBlobSize int64
	// Rate is the number of envelopes that each sender may post in a second.
	Rate float64
	// ClientTimeout is how long a client may stall a request or its answer.
	ClientTimeout time.Duration

	// Logger is never given a payload or a token. The default is [slog.Default].
	Logger *slog.Logger
}

// NATS is the way to a cluster. Its fields other than URL may be empty.
type NATS struct {
	// URL lists servers, with commas. It may hold a user and password, or a token.
	URL string
	// Replicas is the number of copies in new streams, and the least that existing
	// ones must have. The default is three, or one on a server that is not clustered.
	Replicas int
	// User and Password, or Token, keep those out of the URL.
	User, Password, Token string
	// CredentialsFile holds a JWT and its seed, and NKeyFile a bare seed.
	CredentialsFile, NKeyFile string
	// CAFile verifies the servers. CertFile and KeyFile identify the relay to them.
	CAFile, CertFile, KeyFile string
}

func (c Config) withDefaults() (Config, error) {
	c.AckWait = cmp.Or(c.AckWait, DefaultAckWait)
	c.MaxDeliveries = cmp.Or(c.MaxDeliveries, DefaultMaxDeliveries)
	c.Retention = cmp.Or(c.Retention, DefaultRetention)
	c.MaxStorage = cmp.Or(c.MaxStorage, DefaultMaxStorage)
	c.MaxBlobStorage = cmp.Or(c.MaxBlobStorage, DefaultMaxBlobStorage)
	c.MaxBlobSize = cmp.Or(c.MaxBlobSize, DefaultMaxBlobSize)
	c.Rate = cmp.Or(c.Rate, DefaultRate)
	c.ClientTimeout = cmp.Or(c.ClientTimeout, DefaultClientTimeout)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	const maxRetention = 100 * 365 * 24 * time.Hour
	switch {
	case c.Keyring == nil:
		return c, errors.New("a relay needs a keyring")
	case c.NATS.URL == "" && c.DataDir == "":
		return c, errors.New("a relay needs a data directory or the URL of a NATS cluster")
	case c.NATS.URL == "" && c.NATS != NATS{}:
		return c, errors.New("replicas and NATS credentials need the URL of a NATS cluster")
	case c.Retention < store.MinRetention || c.Retention > maxRetention:
		return c, fmt.Errorf("the retention must be between %v, for repeats to be recognised, and 100 years", store.MinRetention)
	case min(c.AckWait, c.ClientTimeout) < 0, min(c.MaxDeliveries, c.NATS.Replicas) < 0,
		min(c.MaxStorage, c.MaxBlobStorage, c.MaxBlobSize) < 0, !(c.Rate > 0):
		return c, errors.New("a relay's limits must be above zero")
	}
	return c, nil
}

func (c Config) forStore() (store.Config, error) {
	options, err := c.NATS.options()
	return store.Config{
		Dir:           c.DataDir,
		URL:           c.NATS.URL,
		NATSOptions:   options,
		Replicas:      c.NATS.Replicas,
		AckWait:       c.AckWait,
		MaxDeliveries: c.MaxDeliveries,
		Retention:     c.Retention,
		MaxMailBytes:  c.MaxStorage,
		MaxBlobBytes:  c.MaxBlobStorage,
		Logger:        c.Logger,
	}, err
}

func (n NATS) options() (options []nats.Option, _ error) {
	options = append(options, nats.UserInfo(n.User, n.Password), nats.Token(n.Token))
	if n.CredentialsFile != "" {
		options = append(options, nats.UserCredentials(n.CredentialsFile))
	}
	if n.NKeyFile != "" {
		option, err := nats.NkeyOptionFromSeed(n.NKeyFile)
		if err != nil {
			return nil, err
		}
		options = append(options, option)
	}
	if n.CAFile != "" {
		options = append(options, nats.RootCAs(n.CAFile))
	}
	if n.CertFile != "" || n.KeyFile != "" {
		options = append(options, nats.ClientCert(n.CertFile, n.KeyFile))
	}
	return options, nil
}
