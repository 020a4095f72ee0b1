package report

import (
	"encoding/xml"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNumber(t *testing.T) {
	for value, want := range map[float64]string{
		0: "0", 0.004: "0.00400", 2.5: "2.50", 99.94: "99.9", 99.96: "100", 72555.4: "72555", math.NaN(): Missing,
	} {
		if got := Number(value); got != want {
			t.Errorf("Number(%v) = %s, want %s", value, got, want)
		}
	}
}

func TestSummaryJudgesEachTarget(t *testing.T) {
	var r Report
	r.Expect(Speedup("a", 4.9, 5, 8))
	r.Expect(Speedup("b", 5, 5, 8))
	r.Expect(Speedup("c", 8, 5, 8))
	r.Expect(Speedup("not measured", math.NaN(), 5, 8))
	r.Expect(AtMost("d", 0, 0, ""))
	r.Expect(AtMost("e", 101, 100, " MB"))
	const want = `| work | measured |   target | aim |   verdict |
| ---- | -------: | -------: | --: | --------: |
| a    |    4.90x |     ≥ 5x |  8x | **short** |
| b    |    5.00x |     ≥ 5x |  8x |       met |
| c    |    8.00x |     ≥ 5x |  8x |   aim met |
| d    |        0 |      ≤ 0 |     |       met |
| e    |   101 MB | ≤ 100 MB |     | **short** |
`
	if diff := cmp.Diff(want, Summary(r.Targets).Markdown()); diff != "" {
		t.Error(diff)
	}
}

func TestFillReplacesOneBlock(t *testing.T) {
	const page = "<!-- begin a -->\nold\n<!-- end a -->\nprose\n<!-- begin b --><!-- end b -->\n"
	got, err := Fill(page, "a", "new\n")
	if want := "<!-- begin a -->\n\nnew\n\n<!-- end a -->\nprose\n<!-- begin b --><!-- end b -->\n"; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := Fill(page, "c", ""); err == nil {
		t.Error("a missing block is no error")
	}
}

func TestChartDrawsSpeedupsFromParity(t *testing.T) {
	type rect struct {
		X     float64 `xml:"x,attr"`
		Width string  `xml:"width,attr"`
	}
	var svg struct {
		Rects []rect `xml:"rect"`
	}
	chart := Chart([]Target{Speedup("a<b", 4, 2, 0), Speedup("c", 0.5, 1, 0), AtMost("d", 9, 1, "")})
	if err := xml.Unmarshal([]byte(chart), &svg); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]rect{{0, "100%"}, {620, "240.0"}, {500, "120.0"}}, svg.Rects); diff != "" {
		t.Error(diff)
	}
}
