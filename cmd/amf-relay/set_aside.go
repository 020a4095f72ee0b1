package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf/relay/client"
	"github.com/amfkit/amfkit/cmd/internal/relayflags"
)

type operatorFlags struct {
	relay   relayflags.Flags
	dataDir string
}

func setAsideCommand() *cobra.Command {
	var f operatorFlags
	cmd := &cobra.Command{
		Use:   "set-aside",
		Short: "List, requeue or drop the messages that kept failing",
		Long: `List, requeue or drop the messages that kept failing, on a running relay. The
operator's token comes from $` + tokenVariable + `, or else from the relay's --data.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("a command is missing") },
	}
	f.relay.Register(cmd.PersistentFlags())
	cmd.PersistentFlags().StringVar(&f.dataDir, "data", "", "read the operator's token from the relay's `DIR`")
	cmd.AddCommand(
		f.listCommand(),
		f.actCommand("requeue", "Put messages at the end of the inbox that they failed in", (*client.Operator).Requeue),
		f.actCommand("drop", "Delete messages for good", (*client.Operator).Drop),
	)
	return cmd
}

func (f *operatorFlags) operator() (*client.Operator, error) {
	token, err := operatorToken(f.dataDir)
	if err != nil {
		return nil, err
	}
	if token == "" {
		return nil, errors.New("there is no operator's token: set " + tokenVariable + ", or pass --data")
	}
	c, err := f.relay.Client(client.Config{})
	if err != nil {
		return nil, err
	}
	return c.Operator(token), nil
}

func (f *operatorFlags) listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{Use: "list", Short: "List the messages, without their payloads", Args: cobra.NoArgs}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each")
	cmd.RunE = running(func(cmd *cobra.Command, _ []string) error {
		operator, err := f.operator()
		if err != nil {
			return err
		}
		lines, table := json.NewEncoder(cmd.OutOrStdout()), tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		if !asJSON {
			fmt.Fprintln(table, "NUMBER\tAGENT\tSENDER\tID\tBYTES\tACCEPTED")
		}
		for m, err := range operator.List(cmd.Context()) {
			if err == nil && asJSON {
				err = lines.Encode(m)
			} else if err == nil {
				_, err = fmt.Fprintf(table, "%d\t%.60q\t%.60q\t%.60q\t%d\t%s\n", m.Number, m.Agent, m.Sender, m.ID, m.Size, m.AcceptedAt.Format(time.RFC3339))
			}
			if err != nil {
				return err
			}
		}
		return table.Flush()
	})
	return cmd
}

func (f *operatorFlags) actCommand(name, short string, act func(*client.Operator, context.Context, uint64) error) *cobra.Command {
	var (
		all     bool
		numbers []uint64
	)
	cmd := &cobra.Command{Use: name + " {NUMBER... | --all}", Short: short}
	cmd.Flags().BoolVar(&all, "all", false, name+" all that are set aside now")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if all == (len(args) > 0) {
			return errors.New("give either numbers or --all")
		}
		for _, arg := range args {
			number, err := strconv.ParseUint(arg, 10, 64)
			if err != nil {
				return fmt.Errorf("%q is not the number of a message", arg)
			}
			numbers = append(numbers, number)
		}
		return nil
	}
	cmd.RunE = running(func(cmd *cobra.Command, _ []string) error {
		operator, err := f.operator()
		if err == nil && all {
			numbers, err = allNumbers(cmd.Context(), operator)
		}
		if err != nil {
			return err
		}
		for _, number := range numbers {
			if err := act(operator, cmd.Context(), number); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s %d: done\n", name, number)
		}
		return nil
	})
	return cmd
}

func allNumbers(ctx context.Context, operator *client.Operator) (numbers []uint64, _ error) {
	for m, err := range operator.List(ctx) {
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, m.Number)
	}
	return numbers, nil
}
