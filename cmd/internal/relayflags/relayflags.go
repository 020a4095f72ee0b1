// Package relayflags holds the flags by which commands find a relay.
package relayflags

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/amfkit/amfkit/amf/relay/client"
	"github.com/amfkit/amfkit/cmd/internal/files"
)

// DefaultAddress is where a relay listens unless it is told otherwise.
const DefaultAddress = "127.0.0.1:8480"

const urlVariable = "AMF_RELAY"

type Flags struct {
	url, caFile string
}

func (f *Flags) Register(flags *pflag.FlagSet) {
	flags.StringVar(&f.url, "relay", cmp.Or(os.Getenv(urlVariable), "http://"+DefaultAddress), "the relay's `URL`, if not $"+urlVariable)
	flags.StringVar(&f.caFile, "relay-ca", "", "verify the relay with the certificates in `FILE`, not the system's")
}

// Client completes config with what the flags say.
func (f *Flags) Client(config client.Config) (*client.Client, error) {
	config.URL = f.url
	if f.caFile != "" {
		pem, err := files.ReadText(f.caFile)
		if err != nil {
			return nil, err
		}
		config.TLS = &tls.Config{RootCAs: x509.NewCertPool()}
		if !config.TLS.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s holds no certificate in PEM", f.caFile)
		}
	}
	return client.New(config)
}
