package jsonrt

import "slices"

// marks tells which children of a value have been evaluated. Sets are stacked,
// because deciding what to mark can run into another unevaluated keyword.
type marks struct {
	marked  []bool
	current markSet
	sets    int
}

type markSet struct{ start, serial int }

// Unevaluated is the keyword unevaluatedProperties or unevaluatedItems, by
// kind. It calls mark, which uses the Mark methods on what the other keywords
// evaluate, and then applies check to each member or item that is left.
func (d *Doc) Unevaluated(v *Value, kind Kind, mark, check Check) bool {
	if v.kind != kind || v.count == 0 {
		return true
	}
	outer, start := d.current, len(d.marked)
	d.sets++
	d.current = markSet{start, d.sets}
	d.marked = slices.Grow(d.marked, v.Len())[:start+v.Len()]
	clear(d.marked[start:])
	mark(d, v)
	ok := true
	for i, child := start, v.Value(); ok && child != v.Next(); i, child = i+1, child.Next() {
		value := child
		if kind == KindObject {
			value = child.Value()
		}
		ok = d.marked[i] || check(d, value)
	}
	d.current, d.marked = outer, d.marked[:start]
	return ok
}

func (d *Doc) markWhere(v *Value, evaluated func(child *Value) bool) bool {
	for i, child := d.current.start, v.Value(); child != v.Next(); i, child = i+1, child.Next() {
		if !d.marked[i] && evaluated(child) {
			d.marked[i] = true
		}
	}
	return true
}

// MarkAll marks every member or item.
func (d *Doc) MarkAll(v *Value) bool { return d.MarkFirst(v, v.Len()) }

// MarkFirst marks the first n items.
func (d *Doc) MarkFirst(v *Value, n int) bool {
	for i := range min(n, v.Len()) {
		d.marked[d.current.start+i] = true
	}
	return true
}

// MarkPassing marks the items that pass check.
func (d *Doc) MarkPassing(v *Value, check Check) bool {
	return d.markWhere(v, func(item *Value) bool { return d.Passes(item, check) })
}

// MarkNames marks the members that have one of the names.
func (d *Doc) MarkNames(v *Value, names ...string) bool {
	return d.markWhere(v, func(m *Value) bool { return slices.Contains(names, d.Name(m)) })
}

// MarkMatching marks the members whose names match.
func (d *Doc) MarkMatching(v *Value, pattern *Pattern) bool {
	return d.markWhere(v, func(m *Value) bool { return d.Matches(m, pattern) })
}
