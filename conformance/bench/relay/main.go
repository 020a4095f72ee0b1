// Command relay measures amf-relay beside bare JetStream at the same durability,
// and its memory with many agents waiting. docs/relay.md gives the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

type options struct {
	rounds, agents int
	scale          float64
	dir            string
}

func main() {
	log.SetFlags(0)
	if dir := os.Getenv(serverVariable); dir != "" {
		log.Fatal(serveJetStream(dir))
	}
	var o options
	flag.IntVar(&o.rounds, "rounds", 5, "how often each contender runs each load; the median counts")
	flag.Float64Var(&o.scale, "scale", 1, "a factor on the number of messages in a round")
	flag.IntVar(&o.agents, "agents", 2000, "how many agents wait at once")
	flag.StringVar(&o.dir, "dir", "", "a `DIR` on the disk to measure (the system's temporary one)")
	flag.Parse()
	if err := run(context.Background(), o, os.Stdout); err != nil {
		log.Fatalln("relay:", err)
	}
}

func run(ctx context.Context, o options, stdout io.Writer) error {
	dir, err := os.MkdirTemp(o.dir, "amf-relay-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := bench{options: o, work: dir, program: filepath.Join(dir, "amf-relay")}
	if _, err := session.Run("", "go", "build", "-C", "../..", "-o", b.program, "./cmd/amf-relay"); err != nil {
		return fmt.Errorf("run this in conformance/bench: %w", err)
	}
	var found report.Report
	if o.rounds > 0 {
		if err := b.throughput(ctx, &found); err != nil {
			return err
		}
	}
	if o.agents > 0 {
		if err := b.waiting(ctx, &found); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(stdout, "%s\n%s", found.Markdown(), report.Summary(found.Targets).Markdown())
	return err
}

type bench struct {
	options
	work, program string
}
