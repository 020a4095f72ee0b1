// Command amf builds, signs, verifies, seals and inspects AMF messages.
// docs/cli.md is its manual.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/cmd/internal/version"
)

// subcommands stand in the order in which help lists them.
var subcommands = []func() *cobra.Command{
	newCommand,
	signCommand,
	verifyCommand,
	validateCommand,
	inspectCommand,
	sealCommand,
	openCommand,
	attachCommand,
	fetchCommand,
	sendCommand,
	listenCommand,
	keygenCommand,
	keyringCommand,
	conformanceCommand,
}

// errRefused makes a command exit with status 1; any other error gives 2. By
// itself it prints nothing, for a command that has said what it refused.
var errRefused = errors.New("refused")

func main() {
	err := rootCommand().Execute()
	if err == nil {
		return
	}
	if err != errRefused { //nolint:errorlint // a wrapped one has more to say
		fmt.Fprintln(os.Stderr, "amf: "+strings.Replace(err.Error(), "amf: ", "", 1))
	}
	if errors.Is(err, errRefused) {
		os.Exit(1)
	}
	os.Exit(2)
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := group("amf", "Build, sign, verify and inspect AMF messages")
	root.Long = root.Short + `.

Commands read the files that they are given, or standard input. A file holds one
envelope, several in a row, or JSON Lines.

Exit status: 0 all is well; 1 something was refused, or the input held no
envelope; 2 the call was wrong.`
	root.Example = `  export AMF_SECRET=...
  amf new heartbeat --from planner --broadcast | amf sign | amf verify`
	root.Version = version.String()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
	})
	for _, subcommand := range subcommands {
		root.AddCommand(subcommand())
	}
	return root
}

// group returns a command that only holds others. Left to itself, cobra would
// answer a missing or misspelt one with help and status 0.
func group(name, short string) *cobra.Command {
	return &cobra.Command{
		Use:                        name,
		Short:                      short,
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				cmd.PrintErrln(cmd.UsageString())
				return errors.New("a command is missing")
			}
			if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
				return fmt.Errorf("unknown command %q; did you mean %q?", args[0], similar[0])
			}
			return fmt.Errorf("unknown command %q; see %q", args[0], cmd.CommandPath()+" --help")
		},
	}
}

// completeWith offers fixed values for a flag.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func require(cmd *cobra.Command, flags ...string) {
	for _, flag := range flags {
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
}
