package report

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// The chart's layout, in pixels.
const (
	chartWidth = 920
	plotLeft   = 500
	plotWidth  = 360
	plotTop    = 56
	rowHeight  = 22
)

// Chart draws the speed-ups among targets as SVG: a bar from parity to the
// measured ratio and a mark at the target, on a logarithmic scale.
func Chart(targets []Target) string {
	targets = slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return t.Ceiling })
	low, high := -1.0, 1.0 // powers of two
	for _, t := range targets {
		low = min(low, math.Floor(math.Log2(min(t.Value, t.Bound))))
		high = max(high, math.Ceil(math.Log2(max(t.Value, t.Bound))))
	}
	x := func(ratio float64) float64 { return plotLeft + plotWidth*(math.Log2(ratio)-low)/(high-low) }
	bottom := plotTop + rowHeight*len(targets)

	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	draw(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`, chartWidth, bottom+12)
	draw(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	draw(`<text x="12" y="22" font-size="14" font-weight="bold">How many times as fast amfkit is. A black mark is the target; orange falls short of it.</text>`)
	for power := low; power <= high; power++ {
		at := x(math.Exp2(power))
		draw(`<path d="M%.1f %dV%d" stroke="#ddd"/>`, at, plotTop-4, bottom)
		draw(`<text x="%.1f" y="%d" text-anchor="middle" fill="#555">%gx</text>`, at, plotTop-10, math.Exp2(power))
	}
	for i, t := range targets {
		y, colour := plotTop+rowHeight*i, "#e69f00"
		if t.Met() {
			colour = "#56a4e0"
		}
		left, right := x(min(t.Value, 1)), x(max(t.Value, 1))
		draw(`<text x="12" y="%d">%s</text>`, y+15, html.EscapeString(strings.ReplaceAll(t.Work, "`", "")))
		draw(`<rect x="%.1f" y="%d" width="%.1f" height="14" fill="%s"/>`, left, y+4, right-left, colour)
		draw(`<path d="M%.1f %dv18" stroke="#000" stroke-width="2"/>`, x(t.Bound), y+2)
		draw(`<text x="%d" y="%d" text-anchor="end">%s</text>`, chartWidth-8, y+15, Ratio(t.Value))
	}
	draw(`</svg>`)
	return svg.String()
}
