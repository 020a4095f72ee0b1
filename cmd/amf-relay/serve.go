package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay"
	"github.com/amfkit/amfkit/cmd/internal/relayflags"
)

type serveFlags struct {
	config            relay.Config
	keyring, listen   string
	certFile, keyFile string
	logLevel          slog.Level
	logJSON           bool
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "amf-relay --keyring FILE --data DIR",
		Short: "Store AMF messages and hand them to their recipients",
		Long: `Store AMF messages and hand them to their recipients, over HTTP.

Without --nats it embeds a NATS server, which opens no port, and answers 202 once
a message is synced to disk. With --nats, any number of relays share a cluster.
NATS credentials may also come from $NATS_USER and $NATS_PASSWORD, or $NATS_TOKEN.
The keyring and the TLS certificate are reloaded when their files change.`,
		Example: `  amf-relay --keyring keyring.json --data /var/lib/amf-relay
  amf-relay --keyring keyring.json --nats tls://a.example,tls://b.example --nats-creds relay.creds`,
		Args: cobra.NoArgs,
		RunE: running(f.serve),
	}
	f.register(cmd)
	return cmd
}

func (f *serveFlags) register(cmd *cobra.Command) {
	flags, c := cmd.Flags(), &f.config
	flags.SortFlags = false
	flags.StringVar(&f.keyring, "keyring", "", "the `FILE` of agents and their keys")
	flags.StringVar(&c.DataDir, "data", "", "keep messages and the operator's token in `DIR`")
	flags.StringVar(&f.listen, "listen", relayflags.DefaultAddress, "listen on `HOST:PORT`; with port 0 the system chooses")
	flags.StringVar(&c.ID, "id", "", "the `ID` that logins are addressed to (default: random, and stored)")
	flags.StringVar(&f.certFile, "tls-cert", "", "serve HTTPS with the certificate chain in `FILE`")
	flags.StringVar(&f.keyFile, "tls-key", "", "the `FILE` of the certificate's private key")

	flags.StringVar(&c.NATS.URL, "nats", "", "keep messages in the cluster at `URL`, a list with commas")
	flags.IntVar(&c.NATS.Replicas, "replicas", 0, "`COUNT` of copies in the cluster (default 3, or 1 on a lone server)")
	flags.StringVar(&c.NATS.CredentialsFile, "nats-creds", "", "the `FILE` of a NATS user's JWT and seed")
	flags.StringVar(&c.NATS.NKeyFile, "nats-nkey", "", "the `FILE` of a NATS user's seed")
	flags.StringVar(&c.NATS.CAFile, "nats-ca", "", "verify the NATS servers with the certificates in `FILE`")
	flags.StringVar(&c.NATS.CertFile, "nats-cert", "", "show the NATS servers the certificate in `FILE`")
	flags.StringVar(&c.NATS.KeyFile, "nats-key", "", "the `FILE` of that certificate's private key")

	flags.Var(duration(&c.AckWait, relay.DefaultAckWait), "ack-wait", "time to acknowledge a message or extend its lease")
	flags.Var(count(&c.MaxDeliveries, relay.DefaultMaxDeliveries), "max-deliveries", "set a message aside after so many deliveries")
	flags.Var(duration(&c.Retention, relay.DefaultRetention), "retention", "time that a message waits in an inbox")
	flags.Var(size(&c.MaxStorage, relay.DefaultMaxStorage), "max-storage", "room for all messages")
	flags.Var(size(&c.MaxBlobStorage, relay.DefaultMaxBlobStorage), "max-blob-storage", "room for all blobs")
	flags.Var(size(&c.MaxBlobSize, relay.DefaultMaxBlobSize), "max-blob-size", "the largest blob")
	flags.Var(rate(&c.Rate, relay.DefaultRate), "rate", "envelopes a second from each sender")
	flags.Var(duration(&c.ClientTimeout, relay.DefaultClientTimeout), "client-timeout", "time that a client may stall")
	flags.TextVar(&f.logLevel, "log-level", slog.LevelInfo, "log from `LEVEL` up: debug, info, warn or error")
	flags.BoolVar(&f.logJSON, "log-json", false, "log in JSON")

	cobra.CheckErr(cmd.MarkFlagRequired("keyring"))
	cmd.MarkFlagsOneRequired("data", "nats")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	cmd.MarkFlagsRequiredTogether("nats-cert", "nats-key")
}

func (f *serveFlags) serve(cmd *cobra.Command, _ []string) (err error) {
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	signal.Ignore(syscall.SIGHUP) // it is sent to reload, which needs no signal
	log := f.logger(cmd)
	f.config.Logger = log
	if nats := &f.config.NATS; nats.URL != "" {
		nats.User, nats.Password, nats.Token = os.Getenv("NATS_USER"), os.Getenv("NATS_PASSWORD"), os.Getenv("NATS_TOKEN")
	}
	if f.config.Keyring, err = amf.LoadKeyring(f.keyring); err != nil {
		return err
	}
	if f.config.OperatorToken, err = ensureOperatorToken(f.config.DataDir); err != nil {
		return err
	}
	listener, url, err := f.listener(log)
	if err != nil {
		return err
	}
	defer listener.Close()
	r, err := relay.Open(ctx, f.config)
	if err != nil {
		return err
	}
	defer r.Close()

	var watching sync.WaitGroup
	watching.Go(func() { r.WatchKeyring(ctx, f.keyring) })
	log.Info("listening", "url", url, "id", r.ID())
	err = r.Serve(ctx, listener)
	stop()
	watching.Wait()
	log.Info("shutting down")
	return err
}

func (f *serveFlags) logger(cmd *cobra.Command) *slog.Logger {
	options := &slog.HandlerOptions{Level: f.logLevel}
	if f.logJSON {
		return slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options))
	}
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options))
}

func (f *serveFlags) listener(log *slog.Logger) (_ net.Listener, url string, err error) {
	var secure *tls.Config
	if f.certFile != "" {
		if secure, err = relay.ReloadingTLS(f.certFile, f.keyFile, log); err != nil {
			return nil, "", err
		}
	}
	listener, err := net.Listen("tcp", cmp.Or(f.listen, relayflags.DefaultAddress))
	if err != nil {
		return nil, "", err
	}
	if secure != nil {
		return tls.NewListener(listener, secure), "https://" + listener.Addr().String(), nil
	}
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		log.Warn("tokens and messages cross the network in the clear, unless a proxy adds TLS; see --tls-cert")
	}
	return listener, "http://" + listener.Addr().String(), nil
}
