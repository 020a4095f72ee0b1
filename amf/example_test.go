package amf_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/amfkit/amfkit/amf"
)

// A planner sends a typed task, and a shop answers it.
func Example() {
	type Order struct {
		Item  string `json:"item"`
		Count int    `json:"count"`
	}
	secret, err := amf.NewSecret("read this from the environment")
	if err != nil {
		log.Fatal(err)
	}
	wire, err := amf.Sign("planner", amf.To("shop"), amf.NewTaskRequest("t-1", "Ship it", Order{"bolt", 12}), secret)
	if err != nil {
		log.Fatal(err)
	}

	message, err := amf.Open(wire, secret)
	if err != nil {
		log.Fatal(err)
	}
	switch p := message.Payload().(type) {
	case *amf.TaskRequest:
		order, err := amf.Input[Order](p)
		if err != nil {
			log.Fatal(err)
		}
		_, err = message.Reply(amf.NewTaskResult(p.TaskID, amf.Success, "shipped"), secret)
		fmt.Println(message.Sender(), "orders", order.Count, order.Item, err)
	case *amf.Heartbeat:
		fmt.Println(message.Sender(), "is", p.Status)
	}
	// Output: planner orders 12 bolt <nil>
}

func ExampleSign() {
	secret, _ := amf.NewSecret("example")
	wire, err := amf.Sign("coder", amf.Broadcast(), amf.NewHeartbeat(amf.Alive, amf.WithLoad(0.3)), secret,
		amf.WithID("m-1"), amf.WithSentAt(time.Date(2026, 4, 14, 10, 0, 0, 0, time.UTC)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", wire)
	// Output: {"amf":"0.1","id":"m-1","sender":"coder","recipient":null,"sentAt":"2026-04-14T10:00:00.000Z","payload":{"type":"heartbeat","status":"alive","load":0.3},"signature":"beeeb9b2e1d96d7d681752e5bdb03b5dd7dd2ce33edefeeb38ab9351e2e36d1a"}
}

func ExampleError() {
	secret, _ := amf.NewSecret("example")
	_, err := amf.Sign("coder", amf.Broadcast(), amf.NewHeartbeat(amf.Alive, amf.WithLoad(1.5)), secret)
	fmt.Println(errors.Is(err, amf.ErrSchema))
	if invalid, ok := errors.AsType[*amf.ValidationError](err); ok {
		fmt.Println(invalid.Violations[0].Pointer, invalid.Violations[0].Message)
	}
	// Output:
	// true
	// /payload/load 1.5 is above the maximum of 1
}

func ExampleWithMetadata() {
	secret, _ := amf.NewSecret("example")
	wire, _ := amf.Sign("coder", amf.Broadcast(), amf.NewEvent("build.done", nil), secret, amf.WithMetadata("traceId", "4bf92f35"))

	message, _ := amf.Open(wire, secret)
	fmt.Println(amf.MetadataValue[string](message, "traceId"))
	// Output: 4bf92f35 <nil>
}

// With Ed25519, those who verify cannot forge. Keys more often come from files:
// see ParsePrivateKey and LoadKeyring.
func ExampleKeyring() {
	_, signer, _ := ed25519.GenerateKey(rand.Reader)
	key, _ := amf.NewPrivateKey(signer)
	keyring := amf.NewKeyring(map[string]amf.Agent{"planner": {Keys: []amf.Key{key.Public()}}})

	for _, sender := range []string{"planner", "boss"} {
		wire, _ := amf.Sign(sender, amf.To("coder"), amf.NewEvent("hello", nil), key)
		_, err := amf.Open(wire, keyring)
		fmt.Println(err)
	}
	// Output:
	// <nil>
	// amf: signature: there is no key for the sender "boss"
}

func ExampleSealTo() {
	secret, _ := amf.NewSecret("example")
	random := make([]byte, 32)
	_, _ = rand.Read(random)
	coderKey, _ := amf.NewUnsealKey(random)
	wire, _ := amf.Sign("planner", amf.To("coder"), amf.NewEvent("token.issued", "hunter2"), secret, amf.SealTo(coderKey.Public()))

	onTheWay, _ := amf.Open(wire, secret, amf.KeepSealed())
	fmt.Println(onTheWay.Payload().(*amf.Event).Topic)

	message, _ := amf.Open(wire, secret, amf.UnsealWith(coderKey))
	fmt.Println(amf.Data[string](message.Payload().(*amf.Event)))
	// Output:
	// amf.sealed
	// hunter2 <nil>
}
