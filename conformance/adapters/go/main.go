// Command go is the conformance adapter of package amf.
//
//	amf conformance -- go run ./conformance/adapters/go
package main

import (
	"fmt"
	"os"

	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/internal/goamf"
)

func main() {
	if err := adapter.Serve(os.Stdin, os.Stdout, goamf.Answer); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
