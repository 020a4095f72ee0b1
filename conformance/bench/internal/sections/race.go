package sections

import (
	"fmt"
	"os/exec"

	"github.com/amfkit/amfkit/conformance/bench/internal/dataset"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/scratch"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

// race is one job of amfgen's output against rivals, on every data set.
type race struct {
	// job is its name in the worker, and label that in tables.
	job, label string
	rivals     []rival
}

// rival is a peer in a race, with the speed-up over it that is wanted.
type rival struct {
	name, label  string
	atLeast, aim float64
}

// standings are the results on a group: for each set ours, then the rivals'.
type standings struct {
	dataset.Group
	results [][]measure.Result
}

// workers are the paths of the programs that scratch builds.
type workers struct{ ours, peers string }

func buildWorkers(s *session.Session, sets []dataset.Set) (w workers, err error) {
	module, err := scratch.Open(s)
	if err == nil {
		w.ours, err = s.Once("our worker", func() (string, error) { return module.BuildOurs(sets) })
	}
	if err == nil && !s.OnlyOurs {
		w.peers, err = s.Once("the peers' worker", func() (string, error) { return module.BuildPeers(sets) })
	}
	return w, err
}

func (r race) run(s *session.Session) (all []standings, _ error) {
	groups, err := s.Groups()
	if err != nil || groups == nil {
		return nil, err
	}
	w, err := buildWorkers(s, dataset.Sets(groups))
	if err != nil {
		return nil, err
	}
	for _, group := range groups {
		st := standings{Group: group}
		for _, set := range group.Sets {
			results, err := r.runOn(s, w, set)
			if err != nil {
				return nil, err
			}
			st.results = append(st.results, results)
		}
		all = append(all, st)
	}
	return all, nil
}

func (r race) runOn(s *session.Session, w workers, set dataset.Set) ([]measure.Result, error) {
	documents, err := s.Pack("documents", set.Documents)
	if err != nil {
		return nil, err
	}
	spoilt, err := set.Probes()
	if err != nil {
		return nil, err
	}
	probes, err := s.Pack("probes", spoilt)
	if err != nil {
		return nil, err
	}
	entries := []session.Entry{{Name: "amfkit", Start: func() (measure.Contender, error) {
		return measure.Start(exec.Command(w.ours, "-profiles", s.Profiles, scratch.JobName(r.job, set), documents, probes))
	}}}
	for _, rival := range r.rivals {
		entry := session.External(rival.name, func() (*exec.Cmd, error) {
			if rival.name == ajv.name {
				return s.Node("ajv.mjs", set.Schema, documents, probes)
			}
			return exec.Command(w.peers, scratch.JobName(rival.name, set), documents), nil
		})
		entry.Optional = true
		entries = append(entries, entry)
	}
	return s.Compare(r.job+" "+set.Name, entries...)
}

// column gives a figure for each set.
func (st standings) column(figure func(results []measure.Result) float64) []float64 {
	figures := make([]float64, len(st.results))
	for i, results := range st.results {
		figures[i] = figure(results)
	}
	return figures
}

// speedups are ours over those of the rival at that index.
func (st standings) speedups(rival int) []float64 {
	return st.column(func(results []measure.Result) float64 { return results[0].Rate() / results[1+rival].Rate() })
}

func (st standings) allocations() []float64 {
	return st.column(func(results []measure.Result) float64 { return results[0].Allocations })
}

// tabulate adds the table of a group, and a target for each rival.
func (r race) tabulate(st standings, out *report.Report) *report.Table {
	table := out.NewTable(st.Name+" sets", "set")
	for _, set := range st.Sets {
		table.Add(set.Name)
	}
	table.Add("**geometric mean**")
	rates := func(contender int) []float64 {
		return st.column(func(results []measure.Result) float64 { return results[contender].Rate() })
	}
	addMeanColumn(table, "amfkit, MB/s", rates(0), report.Number)
	addColumn(table, "allocations", st.allocations(), report.Number, "")
	for i, rival := range r.rivals {
		if mean, used := measure.GeometricMean(st.speedups(i)); used > 0 {
			addMeanColumn(table, rival.name+", MB/s", rates(1+i), report.Number)
			addMeanColumn(table, "ratio", st.speedups(i), report.Ratio)
			work := fmt.Sprintf("%s against %s, %d of %d %s sets", r.label, rival.label, used, len(st.Sets), st.Name)
			out.Expect(report.Speedup(work, mean, rival.atLeast, rival.aim))
		}
	}
	return table
}

func addMeanColumn(table *report.Table, header string, figures []float64, spell func(float64) string) {
	mean, _ := measure.GeometricMean(figures)
	addColumn(table, header, figures, spell, "**"+spell(mean)+"**")
}

// addColumn puts a figure in each row but the last, which gets footer.
func addColumn(table *report.Table, header string, figures []float64, spell func(float64) string, footer string) {
	table.Header = append(table.Header, header)
	for i, figure := range figures {
		table.Rows[i] = append(table.Rows[i], spell(figure))
	}
	table.Rows[len(figures)] = append(table.Rows[len(figures)], footer)
}
