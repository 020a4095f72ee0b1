package jsonrt

// storage hands out the memory of decoded values from blocks, which spares most
// of them an allocation. What is left of a block serves the next document.
type storage struct {
	input    string // a lasting copy of the input, if [Doc.KeepInput] made one
	room     []byte
	strings  []string
	booleans []bool
	integers []int64
	floats   []float64
}

const (
	// textBlock is the most that a short string keeps alive.
	textBlock   = 4096
	scalarBlock = 32
)

// isolate, called before and after each document, gives a long one a block of
// strings to itself, which the values of others would otherwise keep alive.
func (s *storage) isolate(inputSize int) {
	if inputSize > textBlock {
		s.strings = nil
	}
}

// KeepInput returns a lasting copy of the input. Values that are decoded after
// it share that copy, where they can.
func (d *Doc) KeepInput() string {
	if d.input == "" {
		d.input = d.keep(0, uint32(d.size))
	}
	return d.input
}

// keep returns a part of the input that outlives the Doc.
func (d *Doc) keep(start, end uint32) string {
	if d.input != "" {
		return d.input[start:end]
	}
	text := d.buf[start:end]
	if !d.makeRoom(len(text)) {
		return string(text)
	}
	used := len(d.room)
	d.room = append(d.room, text...)
	return borrow(d.room[used:])
}

// keepRewritten returns what rewrite makes of text, which must not be longer.
func (d *Doc) keepRewritten(text string, rewrite func([]byte, string) []byte) string {
	if !d.makeRoom(len(text)) {
		return borrow(rewrite(make([]byte, 0, len(text)), text))
	}
	written := rewrite(d.room[len(d.room):], text)
	d.room = d.room[:len(d.room)+len(written)]
	return borrow(written)
}

// makeRoom is false for a size that is worth an allocation of its own.
func (s *storage) makeRoom(size int) bool {
	if size > cap(s.room)-len(s.room) {
		if size > textBlock/4 {
			return false
		}
		s.room = make([]byte, 0, textBlock)
	}
	return true
}

// take returns n zero values, and never nil.
func take[T any](block *[]T, n int) []T {
	used := len(*block)
	if n > cap(*block)-used || cap(*block) == 0 {
		if n > scalarBlock/4 {
			return make([]T, n)
		}
		*block, used = make([]T, 0, scalarBlock), 0
	}
	*block = (*block)[:used+n]
	return (*block)[used : used+n : used+n]
}

func place[T any](block *[]T, value T) *T {
	slot := &take(block, 1)[0]
	*slot = value
	return slot
}
