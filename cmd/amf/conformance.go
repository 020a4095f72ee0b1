package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/cmd/internal/files"
	"github.com/amfkit/amfkit/conformance/runner"
)

type conformanceFlags struct {
	runner.Config
	levels                             []string
	run, knownFailures, format, export string
	verbose                            bool
}

func conformanceCommand() *cobra.Command {
	var f conformanceFlags
	cmd := &cobra.Command{
		Use:   "conformance [flags] -- COMMAND...",
		Short: "Test an implementation of AMF in any language",
		Long: `Test an implementation of AMF in any language.

COMMAND starts an adapter, which answers JSON Lines on its standard input and
output; docs/conformance.md gives the protocol. It is sent the recorded vectors,
then random messages to sign and to open. A failure shows the first byte that
differs, and the likely cause.

Exit status: 0 all passed; 1 a case failed, a known failure passed, or no case
ran; 2 the call was wrong.`,
		Example: `  amf conformance -- python -m amfkit.conformance
  amf conformance --level base --format junit -- node adapter.mjs > report.xml
  amf conformance --export testdata/amf`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("export") {
				return f.test(cmd, args)
			}
			if len(args) > 0 || cmd.Flags().NFlag() > 1 || f.export == "" {
				return errors.New("--export takes a folder, and no command or other flag")
			}
			return runner.Export(f.export)
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // what follows the command is the adapter's
	flags.StringSliceVar(&f.levels, "level", nil, "require these `LEVELS` and run no others: base, strict, ed25519, seal (default: those that the adapter declares)")
	flags.StringVar(&f.run, "run", "", "run only the cases whose names match `REGEXP`")
	flags.Uint64Var(&f.Seed, "seed", 0, "the `NUMBER` that decides the random messages")
	flags.IntVar(&f.Random, "random", runner.DefaultRandom, "the `COUNT` of random messages of each kind")
	flags.DurationVar(&f.Timeout, "timeout", runner.DefaultTimeout, "the `TIME` that an answer may take; starting may take six times as long")
	flags.StringVar(&f.knownFailures, "known-failures", "", "a `FILE` that names the cases that must fail, one a line")
	flags.StringVar(&f.format, "format", "text", "the report's `FORMAT`: text, json, junit, or names (of the cases that failed)")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "show every failure, not just the first of each cause")
	flags.StringVar(&f.export, "export", "", "write the vectors and schemas to `DIR`, and test nothing")
	completeWith(cmd, "level", "base", "strict", "ed25519", "seal")
	completeWith(cmd, "format", "text", "json", "junit", "names")
	return cmd
}

func (f *conformanceFlags) test(cmd *cobra.Command, command []string) error {
	write, ok := map[string]func(*runner.Report, io.Writer) error{
		"text":  func(r *runner.Report, w io.Writer) error { return r.WriteText(w, f.verbose) },
		"json":  (*runner.Report).WriteJSON,
		"junit": (*runner.Report).WriteJUnit,
		"names": (*runner.Report).WriteKnownFailures,
	}[f.format]
	if !ok {
		return fmt.Errorf("--format: %q is none of text, json, junit and names", f.format)
	}
	config, err := f.config(command)
	if err != nil {
		return err
	}
	// The adapter has a process group of its own, which the terminal's signals miss.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	report, err := runner.Run(ctx, config)
	if err != nil {
		return err
	}
	if err := write(report, cmd.OutOrStdout()); err != nil {
		return err
	}
	switch {
	case report.Stopped != nil && f.format != "text":
		return fmt.Errorf("%w: %s", errRefused, report.Stopped)
	case !report.OK():
		return errRefused
	}
	return nil
}

func (f *conformanceFlags) config(command []string) (config runner.Config, err error) {
	switch {
	case len(command) == 0:
		return config, errors.New(`the adapter's command is missing; see "amf conformance --help"`)
	case f.Random < 0:
		return config, fmt.Errorf("--random: %d is negative", f.Random)
	case f.Timeout <= 0:
		return config, fmt.Errorf("--timeout: %v is not positive", f.Timeout)
	}
	config = f.Config
	config.Command, config.Random = command, cmp.Or(f.Random, -1)
	for _, level := range f.levels {
		config.Levels = append(config.Levels, runner.Level(level))
	}
	if config.Match, err = regexp.Compile(f.run); err != nil {
		return config, fmt.Errorf("--run: %w", err)
	}
	if f.knownFailures != "" {
		text, err := files.ReadText(f.knownFailures)
		if err != nil {
			return config, fmt.Errorf("--known-failures: %w", err)
		}
		config.KnownFailures = runner.ParseKnownFailures(string(text))
	}
	return config, nil
}
