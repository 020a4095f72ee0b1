package amf_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/internal/shop"
)

// A shop takes two kinds of task over HTTP. Amfgen wrote Order and Refund from their schemas.
func ExampleReceiver() {
	secret, _ := amf.NewSecret("example")
	receiver, err := amf.NewReceiver(amf.ReceiverConfig{ID: "shop", Keys: secret, Signer: secret})
	if err != nil {
		log.Fatal(err)
	}
	amf.HandleTask(receiver, func(_ context.Context, _ *amf.Message, order shop.Order) (string, error) {
		return fmt.Sprint("shipped ", order.Count, " ", order.Item), nil
	})
	amf.HandleTask(receiver, func(_ context.Context, _ *amf.Message, refund shop.Refund) (string, error) {
		return "refunded " + refund.Receipt, nil
	})
	server := httptest.NewServer(receiver)
	defer server.Close()

	wire, _ := amf.Sign("planner", amf.To("shop"), amf.NewTaskRequest("t-1", "Take it back", shop.Refund{Receipt: "r-7"}), secret)
	response, err := http.Post(server.URL, "application/json", bytes.NewReader(wire))
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	reply, err := amf.Open(body, secret)
	if err != nil {
		panic(err)
	}
	fmt.Println(amf.Output[string](reply.Payload().(*amf.TaskResult)))
	// Output: refunded r-7 <nil>
}

func ExampleReceiver_Receive() {
	secret, _ := amf.NewSecret("example")
	receiver, _ := amf.NewReceiver(amf.ReceiverConfig{ID: "shop", Keys: secret})
	amf.HandleTopic(receiver, "stock.*.low", func(_ context.Context, m *amf.Message, left int) error {
		fmt.Println(m.Sender(), "has", left, "left")
		return nil
	})

	wire, _ := amf.Sign("depot", amf.Broadcast(), amf.NewEvent("stock.bolts.low", 3), secret)
	for range 2 {
		result := receiver.Receive(context.Background(), amf.Delivery{Wire: wire})
		fmt.Println(result.Outcome, "- acknowledge:", result.Outcome.Done())
	}
	// Output:
	// depot has 3 left
	// handled - acknowledge: true
	// repeated - acknowledge: true
}

func ExampleMatchTopic() {
	fmt.Println(amf.MatchTopic("task.*", "task.done"), amf.MatchTopic("task.*", "task"), amf.MatchTopic("**.task.**", "task"))
	// Output: true false true
}
