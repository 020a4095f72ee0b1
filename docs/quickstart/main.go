// Command quickstart sends a task whose input is a type generated from
// order.yaml, verifies it, and shows what is refused.
package main

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"log"

	"github.com/amfkit/amfkit/amf"
)

// A module of your own says "go tool amfgen" here.
//go:generate go run ../../cmd/amfgen order.yaml

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	secret, err := amf.NewSecret(rand.Text())
	if err != nil {
		return err
	}
	task := amf.NewTaskRequest("t-1", "Ship it", Order{Item: "bolt", Count: 3})
	wire, err := amf.Sign("planner", amf.To("shop"), task, secret)
	if err != nil {
		return err
	}

	message, err := amf.Open(wire, secret)
	if err != nil {
		return err
	}
	if request, ok := message.Payload().(*amf.TaskRequest); ok {
		order, err := amf.Input[Order](request)
		if err != nil {
			return err
		}
		fmt.Printf("verified: %s orders %d of %q\n", message.Sender(), order.Count, order.Item)
	}

	_, err = amf.Open(bytes.Replace(wire, []byte("bolt"), []byte("gold"), 1), secret)
	fmt.Println("tampered:", err)
	fmt.Println("invalid: ", Order{Item: "bolt", Count: 0}.Validate())
	return nil
}
