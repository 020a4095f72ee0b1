package sections

import (
	"math"
	"slices"

	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/scratch"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

var ajv = rival{name: "ajv", label: "`JSON.parse` and ajv", atLeast: 3.5, aim: 5}

func validate(s *session.Session, out *report.Report) error {
	r := race{job: "validate", label: "`ValidateT`", rivals: []rival{ajv}}
	if !s.OnlyOurs {
		// A missing Node is an error, unlike a schema that ajv cannot take.
		if _, err := s.Node("ajv.mjs"); err != nil {
			return err
		}
	}
	all, err := r.run(s)
	for _, st := range all {
		r.tabulate(st, out)
		if measured := slices.DeleteFunc(st.speedups(0), math.IsNaN); len(measured) > 0 {
			out.Expect(report.Speedup("`ValidateT` against `JSON.parse` and ajv, worst "+st.Name+" set", slices.Min(measured), 1, 0))
		}
		out.Expect(report.AtMost("`ValidateT`, allocations a document, worst "+st.Name+" set", slices.Max(st.allocations()), 0, ""))
	}
	return err
}

func decode(s *session.Session, out *report.Report) error {
	r := race{job: "decode", label: "validating decode", rivals: []rival{
		{name: scratch.GoJSONSchema.Name, label: "go-jsonschema", atLeast: 5},
		{name: scratch.Ogen.Name, label: "ogen", atLeast: 2},
		{name: "sonic", label: "sonic's bare decode", atLeast: 1, aim: 2},
		{name: "goccy", label: "goccy's bare decode", atLeast: 1, aim: 2},
	}}
	all, err := r.run(s)
	for _, st := range all {
		r.tabulate(st, out)
	}
	return err
}

func encode(s *session.Session, out *report.Report) error {
	r := race{job: "encode", label: "encode", rivals: []rival{{name: "encoding/json", label: "encoding/json", atLeast: 3}}}
	all, err := r.run(s)
	for _, st := range all {
		kept := st.column(func(results []measure.Result) float64 { return results[1].Bytes / results[0].Bytes })
		addColumn(r.tabulate(st, out), "kept by plain types", kept, report.Percent, "")
	}
	return err
}
