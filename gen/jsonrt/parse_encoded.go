package jsonrt

import "sort"

// ParseEncoded parses the JSON text that encode writes. It may call encode twice.
//
// Raw values are not parsed as they are written, since the whole is parsed
// anyway. Only if that shows a fault is the work done again, to name its place.
func ParseEncoded(encode func(*Encoder), maxDepth int) (*Doc, error) {
	e := newEncoder()
	defer e.release()
	e.trusting, e.extraDepth = true, max(maxDepth-MaxDepth, 0)
	if encode(e); e.err == nil {
		if d, err := ParseDepth(e.buf[:len(e.buf)-1], maxDepth); err == nil {
			if d.hasValuesAt(e.unchecked) {
				return d, nil
			}
			d.Release()
		}
	}
	e.reset()
	e.extraDepth = max(maxDepth-MaxDepth, 0)
	text, err := e.run(encode)
	if err != nil {
		return nil, err
	}
	return ParseDepth(text, maxDepth)
}

// hasValuesAt tells whether each range of offsets is exactly one value.
func (d *Doc) hasValuesAt(ranges [][2]uint32) bool {
	valueAt := func(i int) *Value {
		if d.tokens[i].flags&flagName != 0 {
			i++
		}
		return &d.tokens[i]
	}
	for _, wanted := range ranges {
		i := sort.Search(len(d.tokens), func(i int) bool { return valueAt(i).start >= wanted[0] })
		if i == len(d.tokens) {
			return false
		}
		if start, end := valueAt(i).bounds(); wanted != [2]uint32{start, end} {
			return false
		}
	}
	return true
}
