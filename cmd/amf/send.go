package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/amf/relay/client"
	"github.com/amfkit/amfkit/cmd/internal/relayflags"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func sendCommand() *cobra.Command {
	var (
		s        signing
		relay    relayflags.Flags
		retryFor time.Duration
	)
	cmd := &cobra.Command{
		Use:   "send [FILE...]",
		Short: "Post envelopes to a relay",
		Long: `Post envelopes to a relay, in order, and wait until it has made them durable.

A signed envelope is posted as it is; any other is first signed as by "amf sign".
Each refusal is reported with its place, and the rest are still sent.`,
		Example: `  amf new heartbeat --from planner --broadcast | amf send --key planner.pem
  amf seal --key planner.pem --keyring keyring.json task.json | amf send --relay https://relay.example`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			c, err := relay.Client(client.Config{RetryFor: cmp.Or(retryFor, -1)})
			if err != nil {
				return err
			}
			return s.send(cmd, paths, c)
		},
	}
	relay.Register(cmd.Flags())
	cmd.Flags().DurationVar(&retryFor, "retry-for", client.DefaultRetryFor, "keep trying for this `DURATION` while the relay is away or busy")
	s.register(cmd)
	return cmd
}

func (s *signing) send(cmd *cobra.Command, paths []string, c *client.Client) error {
	stdout, out := cmd.OutOrStdout(), &poster{ctx: cmd.Context(), client: c, stderr: cmd.ErrOrStderr()}
	cmd.SetOut(out)
	signer := sync.OnceValues(s.signer.signer)
	tally, err := s.input.each(cmd, paths, func(d document) error {
		wire, err := s.signedOnce(d.Text, signer)
		if err == nil {
			d.output.Stdout = fmt.Appendf(d.output.Stdout, "%s:%d:%d\x00%s\x00", d.file, d.Line, d.Column, wire)
		}
		return err
	})
	cmd.SetOut(stdout)
	tally.Accepted, tally.Refused = out.sent, tally.Refused+out.refused
	if err == nil && out.refused > 0 {
		err = errRefused
	}
	return cmp.Or(s.input.summarize(cmd, tally, "sent"), err)
}

func (s *signing) signedOnce(envelope []byte, signer func() (amf.Signer, error)) ([]byte, error) {
	if !lacksSignature(envelope) {
		return envelope, amf.Validate(envelope, s.input.limits)
	}
	key, err := signer()
	if err != nil {
		return nil, fmt.Errorf("the envelope is not signed, and %w", err)
	}
	return amf.SignEnvelope(envelope, key, s.input.limits)
}

func lacksSignature(envelope []byte) bool {
	d, err := jsonrt.ParseDepth(envelope, math.MaxInt32)
	if err != nil {
		return false
	}
	defer d.Release()
	return d.Find("/signature") == d.Root()
}

// poster takes the place of standard output, which is written in order and in
// batches. It is given places and envelopes in turn, each ended by a zero byte.
type poster struct {
	ctx           context.Context
	client        *client.Client
	stderr        io.Writer
	sent, refused int
	outage        error
}

func (p *poster) Write(data []byte) (int, error) {
	if p.outage != nil {
		return 0, errors.New("a further input was not sent")
	}
	var places, envelopes [][]byte
	for fields := bytes.Split(data, []byte{0}); len(fields) > 1; fields = fields[2:] {
		places, envelopes = append(places, fields[0]), append(envelopes, fields[1])
	}
	err := p.client.Post(p.ctx, envelopes...)
	failures, several := errors.AsType[client.BatchError](err)
	if !several {
		failures = client.BatchError{0: err}
	}
	for i, place := range places {
		refusal, answered := errors.AsType[*client.Error](failures[i])
		switch {
		case failures[i] == nil:
			p.sent++
		case answered && !refusal.Temporary():
			p.refused++
			fmt.Fprintf(p.stderr, "%s: %v\n", place, refusal)
		case p.outage == nil:
			p.outage = fmt.Errorf("%w: gave up at %s: %w", errRefused, place, failures[i])
		}
	}
	return len(data), p.outage
}
