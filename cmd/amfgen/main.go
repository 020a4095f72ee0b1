// Command amfgen writes Go types, validators, decoders and encoders for JSON
// Schemas. docs/generator.md is its manual.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/amfkit/amfkit/cmd/internal/version"
	"github.com/amfkit/amfkit/gen"
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) (status int) {
	call, err := parseFlags(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		fmt.Fprintf(os.Stderr, "amfgen: %v; see amfgen -help\n", err)
		return 2
	case call.version:
		fmt.Println("amfgen version " + version.String())
		return 0
	}
	switch err := generate(call); {
	case errors.Is(err, gen.ErrConfig):
		fmt.Fprintf(os.Stderr, "amfgen: %v; see amfgen -help\n", err)
		return 2
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func generate(call *call) error {
	result, err := gen.Generate(call.Config)
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	if !call.check {
		return result.Write()
	}
	for _, path := range result.Stale() {
		err = errors.Join(err, fmt.Errorf("%s is stale: run amfgen without -check", path))
	}
	return err
}
