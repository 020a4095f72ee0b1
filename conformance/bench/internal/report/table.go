// Package report turns figures into Markdown tables and a chart.
package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Missing stands for a figure that was not measured.
const Missing = "–"

// Report is what a section found.
type Report struct {
	Tables  []*Table
	Targets []Target
}

// Table is text in columns. The first is aligned left, the others right.
type Table struct {
	Title  string
	Header []string
	Rows   [][]string
}

// NewTable adds a table to the report.
func (r *Report) NewTable(title string, header ...string) *Table {
	t := &Table{Title: title, Header: header}
	r.Tables = append(r.Tables, t)
	return t
}

// Expect adds a target to the report, unless its value was not measured.
func (r *Report) Expect(t Target) {
	if !math.IsNaN(t.Value) {
		r.Targets = append(r.Targets, t)
	}
}

// Markdown returns the tables that have rows.
func (r *Report) Markdown() string {
	var parts []string
	for _, table := range r.Tables {
		if table.Rows != nil {
			parts = append(parts, table.Markdown())
		}
	}
	return strings.Join(parts, "\n")
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Markdown pads the cells, so that the table also reads well in a terminal.
func (t *Table) Markdown() string {
	widths := make([]int, len(t.Header))
	for _, row := range append([][]string{t.Header}, t.Rows...) {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell), 3)
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}
	var out strings.Builder
	if t.Title != "" {
		fmt.Fprintf(&out, "**%s**\n\n", t.Title)
	}
	for _, row := range append([][]string{t.Header, rule}, t.Rows...) {
		fmt.Fprintf(&out, "| %-*s |", widths[0], row[0])
		for i, cell := range row[1:] {
			fmt.Fprintf(&out, " %*s |", widths[i+1], cell)
		}
		out.WriteString("\n")
	}
	return out.String()
}

// Number gives three significant digits, or every digit before the point.
func Number(value float64) string {
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return Missing
	case size == 0 || size >= 99.95:
		return strconv.FormatFloat(value, 'f', 0, 64)
	default:
		return fmt.Sprintf("%#.3g", value)
	}
}

// Ratio gives a factor, such as 2.50x.
func Ratio(value float64) string { return withUnit(value, "x") }

// Percent gives a share, such as 12.5%.
func Percent(share float64) string { return withUnit(100*share, "%") }

func withUnit(value float64, unit string) string {
	if math.IsNaN(value) {
		return Missing
	}
	return Number(value) + unit
}
