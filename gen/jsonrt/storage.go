package jsonrt

// storage hands out the memory of decoded values in a few large pieces.
type storage struct {
	owned   string   // a copy of the input, which decoded strings are cut from
	rewrite []byte   // spare room for text that differs from the input
	strings []string // these point into owned, so they go with the document
	blocks  int      // of strings so far

	// These hold no pointers, so what is left serves the next document.
	booleans []bool
	integers []int64
	floats   []float64
}

func (s *storage) reset() { s.owned, s.rewrite, s.strings, s.blocks = "", nil, nil, 0 }

// keep returns a part of the input that outlives the Doc.
func (d *Doc) keep(start, end uint32) string {
	if d.owned == "" {
		d.copyInput()
	}
	return d.owned[start:end]
}

func (d *Doc) copyInput() { d.owned = string(d.buf[:d.size]) }

// keepRewritten returns what rewrite makes of text, which must not be longer.
func (d *Doc) keepRewritten(text string, rewrite func([]byte, string) []byte) string {
	if len(text) > cap(d.rewrite) {
		d.rewrite = make([]byte, 0, max(len(text), min(d.size/2, 1024)))
	}
	written := rewrite(d.rewrite, text)
	d.rewrite = written[len(written):]
	return borrow(written)
}

// newStrings returns room for n strings. Blocks grow, so that a small document
// pays for a small one.
func (d *Doc) newStrings(n int) []string {
	if n > len(d.strings) || d.strings == nil {
		d.blocks++
		d.strings = make([]string, max(n, min(len(d.tokens)/6+1, 32<<min(d.blocks-1, 3))))
	}
	taken := d.strings[:n:n]
	d.strings = d.strings[n:]
	return taken
}

func place[T any](block *[]T, value T) *T {
	if len(*block) == 0 {
		*block = make([]T, 32)
	}
	slot := &(*block)[0]
	*slot, *block = value, (*block)[1:]
	return slot
}
