// Command exchange is the coder, who opens the planner's task and passes it to
// the reviewer, signed with Ed25519 and sealed. run.sh starts all three.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/amfkit/amfkit/amf"
)

func main() {
	secret := must(amf.NewSecret(os.Getenv("AMF_SECRET")))
	key := must(amf.ParsePrivateKey(must(os.ReadFile("coder.pem"))))
	reviewer := must(amf.ParseSealKey(must(os.ReadFile("reviewer.pem.pub"))))

	task := must(amf.Open(must(io.ReadAll(os.Stdin)), secret))
	wire := must(amf.Sign("coder", amf.To("reviewer"), task.Payload(), key, amf.SealTo(reviewer)))
	fmt.Printf("%s\n", wire)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
