package sections

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"math"
	"os"
	"time"

	"github.com/amfkit/amfkit/conformance/bench/internal/dataset"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/scratch"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

const mcpSet = "mcp"

// cost is what a generator takes for a schema: seconds to generate, kilobytes of
// output, and seconds to compile. A step that failed or was not reached is NaN.
type cost [3]float64

func generation(s *session.Session, out *report.Report) error {
	sets, err := schemasToGenerate(s)
	if err != nil || sets == nil {
		return err
	}
	module, err := scratch.Open(s)
	if err != nil {
		return err
	}
	generators := []scratch.Generator{scratch.Amfgen, scratch.GoJSONSchema, scratch.Ogen}
	if s.OnlyOurs {
		generators = generators[:1]
	}
	costs := make([][]cost, len(generators))
	table := out.NewTable("Each schema", "schema")
	for _, set := range sets {
		log.Println("generate", set.Name)
		row := []string{set.Name}
		for i, g := range generators {
			p, err := module.Prepare(g, set)
			if err != nil {
				return err
			}
			c, err := costOf(p)
			if err != nil && g.Name == scratch.Amfgen.Name {
				return fmt.Errorf("%s: %w", set.Name, err)
			}
			costs[i] = append(costs[i], c)
			row = append(row, report.Number(c[0]), report.Number(c[1]), report.Number(c[2]))
		}
		table.Add(row...)
	}
	for _, g := range generators {
		table.Header = append(table.Header, g.Name+": generate, s", "kB", "compile, s")
	}
	means := out.NewTable("amfgen's cost against a peer's, as geometric means",
		"peer", "schemas that compile", "generation time", "output size", "compile time")
	for i, g := range generators[1:] {
		means.Add(append([]string{g.Name}, relativeCosts(costs[0], costs[1+i])...)...)
	}
	var slowest float64
	for i, c := range costs[0] {
		if slowest = max(slowest, c[0]); sets[i].Name == mcpSet {
			out.Expect(report.AtMost("generation, MCP", c[0], 1, " s"))
		}
	}
	out.Expect(report.AtMost("generation, slowest schema", slowest, 5, " s"))
	return nil
}

func schemasToGenerate(s *session.Session) (sets []dataset.Set, _ error) {
	groups, err := s.Groups()
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(s.MCP); !errors.Is(err, fs.ErrNotExist) && s.Wants(mcpSet) {
		sets = append(sets, dataset.Set{Name: mcpSet, Schema: s.MCP})
	}
	return append(sets, dataset.Sets(groups)...), nil
}

func costOf(p *scratch.Package) (cost, error) {
	c := cost{math.NaN(), math.NaN(), math.NaN()}
	start := time.Now()
	if err := p.Generate(); err != nil {
		return c, err
	}
	took := time.Since(start)
	output, err := os.ReadFile(p.Output())
	if err != nil {
		return c, err
	}
	// ogen reports success on a schema without a root, but writes nothing for it.
	if !bytes.Contains(output, []byte("\ntype ")) {
		return c, errors.New("the output declares no type")
	}
	c[0], c[1] = took.Seconds(), float64(len(output))/1e3
	took, err = p.Compile()
	if err == nil {
		c[2] = took.Seconds()
	}
	return c, err
}

// relativeCosts gives our costs over a peer's, on the schemas for which its output compiles.
func relativeCosts(ours, theirs []cost) []string {
	var ratios [len(cost{})][]float64
	for i, c := range theirs {
		if !math.IsNaN(c[2]) {
			for step := range c {
				ratios[step] = append(ratios[step], ours[i][step]/c[step])
			}
		}
	}
	cells := []string{fmt.Sprintf("%d of %d", len(ratios[0]), len(theirs))}
	for _, ratios := range ratios {
		mean, _ := measure.GeometricMean(ratios)
		cells = append(cells, report.Ratio(mean))
	}
	return cells
}
