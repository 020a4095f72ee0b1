package sections

import (
	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/bench/internal/envelope"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
	"github.com/amfkit/amfkit/conformance/vectors"
)

func micros(r measure.Result) string { return report.Number(r.Microseconds()) }

func open(s *session.Session, out *report.Report) error {
	conventional, err := envelope.NewConventional(vectors.TrafficSecret)
	if err != nil {
		return err
	}
	table := out.NewTable("µs an envelope", "size", "bytes", "`amf.Open`", "allocations", "Node", "ratio",
		"encoding/json, jsonschema, HMAC", "sonic, decoding only", "floor")
	return eachTraffic(s, func(t *traffic) error {
		r, err := s.Compare("open "+t.size,
			session.Ours("amf.Open", opening(t.wires, t.secret)),
			t.inNode(s, "open"),
			session.Peer("encoding/json", measure.Over(t.wires, conventional.Open)),
			t.inSonic(s),
			t.floor())
		if err != nil {
			return err
		}
		ours, node := r[0], r[1]
		speedup := node.Nanoseconds / ours.Nanoseconds
		table.Add(t.size, report.Number(ours.Bytes), micros(ours), report.Number(ours.Allocations),
			micros(node), report.Ratio(speedup), micros(r[2]), micros(r[3]), micros(r[4]))
		out.Expect(report.Speedup("`amf.Open` against Node, "+t.size, speedup, 5, 8))
		if t.size == string(vectors.Small) {
			out.Expect(report.AtMost("`amf.Open`, allocations, small", ours.Allocations, 4, ""))
		}
		return nil
	})
}

func sign(s *session.Session, out *report.Report) error {
	table := out.NewTable("µs an envelope", "size", "from Go structs", "allocations", "Node", "ratio",
		"from JSON text", "allocations", "floor")
	return eachTraffic(s, func(t *traffic) error {
		r, err := s.Compare("sign "+t.size,
			session.Ours("from Go structs", t.signing((*envelope.Original).SignValues, t.secret)),
			t.inNode(s, "sign"),
			session.Ours("from JSON text", t.signing((*envelope.Original).SignText, t.secret)),
			t.floor())
		if err != nil {
			return err
		}
		ours, node, fromText := r[0], r[1], r[2]
		speedup := node.Nanoseconds / ours.Nanoseconds
		table.Add(t.size, micros(ours), report.Number(ours.Allocations), micros(node), report.Ratio(speedup),
			micros(fromText), report.Number(fromText.Allocations), micros(r[3]))
		out.Expect(report.Speedup("create and sign against Node, "+t.size, speedup, 4, 8))
		return nil
	})
}

func variants(s *session.Session, out *report.Report) error {
	table := out.NewTable("Time of `amf.Open`, against the clean envelope", "size", "clean, µs")
	for _, variant := range envelope.Variants {
		table.Header = append(table.Header, variant.Name)
	}
	return eachTraffic(s, func(t *traffic) error {
		entries := []session.Entry{session.Ours("clean", opening(t.wires, t.secret))}
		for _, variant := range envelope.Variants {
			changed := make([][]byte, len(t.wires))
			for i, wire := range t.wires {
				changed[i] = variant.Of(wire)
			}
			entries = append(entries, session.Ours(variant.Name, measure.Over(changed, func(wire []byte) error {
				_, err := amf.Open(wire, t.secret)
				return variant.Check(err)
			})))
		}
		r, err := s.Compare("variants "+t.size, entries...)
		if err != nil {
			return err
		}
		row := []string{t.size, micros(r[0])}
		var worst float64
		for _, result := range r[1:] {
			cost := result.Nanoseconds / r[0].Nanoseconds
			row, worst = append(row, report.Ratio(cost)), max(worst, cost)
		}
		table.Add(row...)
		out.Expect(report.AtMost("cost of the worst respelt or refused envelope, "+t.size, worst, 3, "x"))
		return nil
	})
}
