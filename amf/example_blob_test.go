package amf_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/amfkit/amfkit/amf"
)

func ExampleAttach() {
	ctx := context.Background()
	secret, _ := amf.NewSecret("example")
	dir, _ := os.MkdirTemp("", "blobs")
	defer os.RemoveAll(dir)
	store, _ := amf.NewDirStore(dir)

	type Review struct {
		Patch amf.BlobReference `json:"patch"`
	}
	patch, err := amf.Attach(ctx, store, strings.NewReader("+ one line"), "text/x-diff", "reviewer")
	if err != nil {
		panic(err)
	}
	wire, _ := amf.Sign("coder", amf.To("reviewer"), amf.NewTaskRequest("t-1", "Review it", Review{patch}), secret)

	message, _ := amf.Open(wire, secret)
	review, _ := amf.Input[Review](message.Payload().(*amf.TaskRequest))
	content, err := amf.Fetch(ctx, store, review.Patch)
	fmt.Printf("%d bytes: %s %v\n", review.Patch.Size, content, err)
	// Output: 10 bytes: + one line <nil>
}
