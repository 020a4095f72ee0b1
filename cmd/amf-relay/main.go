// Command amf-relay stores AMF messages and hands them to their recipients.
// docs/relay.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/cmd/internal/version"
)

// failure is an error after the call was found right. It makes the exit status 1, not 2.
type failure struct{ error }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	root := serveCommand()
	root.AddCommand(setAsideCommand())
	root.Version = version.String()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.HiddenDefaultCmd = true
	cmd, err := root.ExecuteContextC(ctx)
	if _, failed := errors.AsType[failure](err); failed {
		fmt.Fprintln(os.Stderr, "amf-relay:", err)
		os.Exit(1)
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "amf-relay: %v; see %q\n", err, cmd.CommandPath()+" --help")
		os.Exit(2)
	}
}

// running marks the errors of a command's work.
func running(work func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := work(cmd, args); err != nil {
			return failure{err}
		}
		return nil
	}
}
