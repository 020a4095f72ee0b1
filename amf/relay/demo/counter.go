// Command demo is the Go agent of run.sh. It counts the words of a blob, until a
// broadcast says that the work is done.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/client"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	keyring, keyringErr := amf.LoadKeyring("keyring.json")
	secret, secretErr := amf.NewSecret(os.Getenv("COUNTER_SECRET"))
	login, loginErr := amf.NewSecret(os.Getenv("COUNTER_LOGIN"))
	if err := errors.Join(keyringErr, secretErr, loginErr); err != nil {
		return err
	}
	relay, err := client.New(client.Config{URL: os.Getenv("AMF_RELAY"), Agent: "counter", Signer: secret, LoginKey: login})
	if err != nil {
		return err
	}
	receiver, err := relay.NewReceiver(amf.ReceiverConfig{Keys: keyring})
	if err != nil {
		return err
	}

	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	amf.HandleTask(receiver, func(ctx context.Context, m *amf.Message, text amf.BlobReference) (int, error) {
		fmt.Printf("counter (Go): a task from %s, with a blob of %d bytes\n", m.Sender(), text.Size)
		content, err := amf.Fetch(ctx, relay.Blobs(), text)
		return len(bytes.Fields(content)), err
	})
	amf.HandleTopic(receiver, "work.done", func(_ context.Context, m *amf.Message, _ amf.Raw) error {
		fmt.Printf("counter (Go): %s broadcast work.done\n", m.Sender())
		stop()
		return nil
	})
	return relay.Listen(ctx, receiver)
}
