// Command bench times amfkit and its peers in turn, on the same bytes, and prints
// the ratios beside their targets. docs/performance.md gives the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

func main() {
	log.SetFlags(0)
	o, err := parseFlags(os.Args[1:], os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err != nil {
		log.Println("bench:", err)
		os.Exit(2)
	}
	if err := run(o, os.Stdout); err != nil {
		log.Fatalln("bench:", err)
	}
}

func run(o *options, stdout io.Writer) error {
	s, err := o.session()
	if err != nil {
		return err
	}
	if o.profile != "" {
		if s.Profiles, err = os.MkdirTemp("", "amfkit-profiles"); err != nil {
			return err
		}
		defer os.RemoveAll(s.Profiles)
	}
	blocks := map[string]string{}
	var targets []report.Target
	for _, section := range o.sections {
		debug.FreeOSMemory() // no section inherits another's heap
		var found report.Report
		if err := section.Run(s, &found); err != nil {
			return err
		}
		if tables := found.Markdown(); tables != "" {
			blocks[section.Name] = tables
			fmt.Fprintf(stdout, "## %s\n\n%s\n", section.Name, tables)
		}
		targets = append(targets, found.Targets...)
	}
	if len(blocks) == 0 {
		return errors.New("-sets matches nothing in these sections")
	}
	blocks[summaryBlock] = report.Summary(targets).Markdown()
	if targets != nil {
		fmt.Fprintf(stdout, "## targets\n\n%s", blocks[summaryBlock])
	}
	switch {
	case o.profile != "":
		return mergeProfiles(s.Profiles, o.profile)
	case o.write:
		return publish(s, blocks, targets)
	}
	return nil
}

func mergeProfiles(dir, output string) error {
	parts, err := filepath.Glob(filepath.Join(dir, "*.prof"))
	if err != nil {
		return err
	}
	_, err = session.Run("", "go", append([]string{"tool", "pprof", "-proto", "-output", output}, parts...)...)
	return err
}
