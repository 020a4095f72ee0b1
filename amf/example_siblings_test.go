package amf_test

import (
	"fmt"

	"github.com/amfkit/amfkit/amf"
)

func ExampleWrapMandate() {
	secret, _ := amf.NewSecret("example")
	mandate := amf.Mandate{
		ID: "m-1", Grantor: "owner", Grantee: "planner", IssuedAt: "2026-04-14T10:00:00.000Z", Signature: "made by PACT",
		Scope: amf.MandateScope{Description: "Buy bolts", Actions: []string{"buy"}, Resources: []string{"shop/*"}, MaxPaymentUSDC: new(25.0)},
	}
	wire, _ := amf.Sign("planner", amf.To("shop"), amf.WrapMandate("t-1", "Buy", mandate, map[string]int{"count": 12}), secret)

	message, _ := amf.Open(wire, secret)
	carried, err := amf.UnwrapMandate(message.Payload().(*amf.TaskRequest))
	// This is only a claim until PACT has verified it.
	fmt.Println(carried.Grantor, "allows", *carried.Scope.MaxPaymentUSDC, err)
	// Output: owner allows 25 <nil>
}

func ExampleWrapSignal() {
	secret, _ := amf.NewSecret("example")
	event := amf.SignalEvent{
		ID: "e-1", Topic: "build.done", Publisher: "ci", PublishedAt: "2026-04-14T10:00:00.000Z",
		IdempotencyKey: "build-7", Payload: `{"passed":true}`, Signature: "made by SIGNAL",
	}
	wire, _ := amf.Sign("ci", amf.Broadcast(), amf.WrapSignal(event), secret)

	message, _ := amf.Open(wire, secret)
	carried, err := amf.UnwrapSignal(message.Payload().(*amf.Event))
	fmt.Println(carried.Topic, carried.Payload, err)
	// Output: build.done {"passed":true} <nil>
}

func ExampleWrapDecision() {
	secret, _ := amf.NewSecret("example")
	decision := amf.LAXDecision{
		ID: "d-1", TaskID: "t-1", Agent: "coder", SelectedRuntimeID: "edge", EstimatedLatencyMs: 40,
		Reason: "nearest", DecidedAt: "2026-04-14T10:00:00.000Z",
	}
	wire, _ := amf.Sign("planner", amf.To("coder"), amf.NewTaskRequest("t-1", "Build", nil), secret, amf.WrapDecision(decision))

	message, _ := amf.Open(wire, secret)
	carried, err := amf.UnwrapDecision(message)
	fmt.Println(carried.SelectedRuntimeID, err)
	// Output: edge <nil>
}
