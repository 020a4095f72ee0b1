package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/amfkit/amfkit/conformance/bench/internal/dataset"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/conformance/bench/internal/sections"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

// The names of the groups of data sets.
const (
	benchmarkGroup = "benchmark"
	heldOutGroup   = "held-out"
)

type options struct {
	sections            []sections.Section
	sets                []string
	corpora, data, work string
	heldOut, streamMB   int
	seed                uint64
	plan                measure.Plan
	onlyOurs, write     bool
	profile             string
}

func parseFlags(args []string, usage io.Writer) (*options, error) {
	o := &options{sections: sections.All}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(usage)
	var names []string
	for _, section := range sections.All {
		names = append(names, section.Name)
	}
	flags.Func("sections", "run only these, as `NAME,NAME`: "+strings.Join(names, ", "), func(list string) error {
		o.sections = nil
		for name := range strings.SplitSeq(list, ",") {
			i := slices.Index(names, name)
			if i < 0 {
				return fmt.Errorf("there is no section %q", name)
			}
			o.sections = append(o.sections, sections.All[i])
		}
		return nil
	})
	flags.Func("sets", "use only these data sets, groups (benchmark, held-out), traffic sizes or shapes, as `NAME,NAME`", func(list string) error {
		o.sets = strings.Split(list, ",")
		return nil
	})
	flags.Func("only", "with `ours`, neither build nor run the peers", func(side string) error {
		if o.onlyOurs = side == "ours"; !o.onlyOurs {
			return errors.New(`the one choice is "ours"`)
		}
		return nil
	})
	flags.StringVar(&o.corpora, "corpora", "../../../shared/corpora", "the `DIR` that holds benchmark, schemastore and mcp")
	flags.StringVar(&o.data, "data", "", "a `DIR` of folders with schema.json and instances.jsonl (the corpora's benchmark)")
	flags.IntVar(&o.heldOut, "held-out", 12, "how many SchemaStore schemas to draw as held-out sets")
	flags.Uint64Var(&o.seed, "seed", 1, "the seed of that draw")
	flags.DurationVar(&o.plan.Each, "time", 300*time.Millisecond, "the time for one contender on one input, over all rounds")
	flags.IntVar(&o.plan.Rounds, "rounds", 10, "into how many rounds that time is cut")
	flags.IntVar(&o.streamMB, "stream-mb", 1000, "the megabytes that amf verify reads")
	flags.StringVar(&o.work, "work", "", "the `DIR` for generated code and programs (amfkit-bench in the user's cache)")
	flags.StringVar(&o.profile, "cpuprofile", "", "with -only ours, write a CPU profile of the timed work to `FILE`")
	flags.BoolVar(&o.write, "write", false, "rewrite the tables and the chart of docs/performance.md")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	switch {
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case o.plan.Each <= 0 || o.plan.Rounds <= 0 || o.streamMB <= 0 || o.heldOut < 0:
		return nil, errors.New("-time, -rounds and -stream-mb must be above 0, and -held-out not below")
	case o.profile != "" && !o.onlyOurs:
		return nil, errors.New("-cpuprofile needs -only ours, or it would hold the peers too")
	case o.write && (o.onlyOurs || o.sets != nil || len(o.sections) != len(sections.All)):
		return nil, errors.New("-write needs a whole run, so that all figures come from one")
	}
	return o, nil
}

func (o *options) session() (*session.Session, error) {
	source, err := session.Run("", "go", "list", "-f", "{{.Dir}}", "github.com/amfkit/amfkit/conformance/bench")
	if err != nil {
		return nil, fmt.Errorf("run this in conformance/bench: %w", err)
	}
	if o.work == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("%w; name a folder with -work", err)
		}
		o.work = filepath.Join(cache, "amfkit-bench")
	}
	o.data = cmp.Or(o.data, filepath.Join(o.corpora, "benchmark"))
	for _, dir := range []*string{&o.corpora, &o.data, &o.work} {
		if *dir, err = filepath.Abs(*dir); err != nil {
			return nil, err
		}
	}
	return &session.Session{
		Source:     strings.TrimSpace(source),
		Work:       o.work,
		Plan:       o.plan,
		OnlyOurs:   o.onlyOurs,
		StreamSize: o.streamMB * 1e6,
		MCP:        filepath.Join(o.corpora, "mcp", "schema.json"),
		Groups:     o.groups,
		Wants:      o.wants,
	}, nil
}

func (o *options) wants(name string) bool { return o.sets == nil || slices.Contains(o.sets, name) }

func (o *options) groups() (groups []dataset.Group, _ error) {
	add := func(name string, sets []dataset.Set) {
		sets = slices.DeleteFunc(slices.Clone(sets), func(set dataset.Set) bool { return !o.wants(name) && !o.wants(set.Name) })
		if len(sets) > 0 {
			groups = append(groups, dataset.Group{Name: name, Sets: sets})
		}
	}
	sets, err := dataset.Folder(o.data)
	if err != nil {
		return nil, fmt.Errorf("%w; see -corpora and -data", err)
	}
	add(benchmarkGroup, sets)
	if o.heldOut > 0 {
		if sets, err = dataset.HeldOut(filepath.Join(o.corpora, "schemastore"), o.heldOut, o.seed, sets); err != nil {
			return nil, fmt.Errorf("%w; see -corpora, or give -held-out 0", err)
		}
		add(heldOutGroup, sets)
	}
	return groups, nil
}
