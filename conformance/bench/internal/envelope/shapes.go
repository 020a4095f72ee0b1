package envelope

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/amfkit/amfkit/amf"
)

// Shape is JSON that can be made at any scale, and that careless code takes more
// than linear time over.
type Shape struct {
	Name string
	// Base is the count of members, items or levels at the smallest scale.
	Base int
	Text func(count int) string
}

// Shapes stay within [ShapeLimits] at 100 times their base.
var Shapes = []Shape{
	{"wide-object", 5000, func(count int) string {
		return list("{", "}", count, func(i int) string { return `"member-` + strconv.Itoa(i) + `":true` })
	}},
	{"index-like-keys", 5000, func(count int) string {
		order := rand.New(rand.NewPCG(1, 0)).Perm(count)
		return list("{", "}", count, func(i int) string { return `"` + strconv.Itoa(1e6+order[i]) + `":true` })
	}},
	{"floats", 5000, floats('f', -1)},
	{"respelt-floats", 5000, floats('e', 17)},
	{"deep-nesting", 900, func(count int) string {
		return strings.Repeat(`{"a":`, count) + "0" + strings.Repeat("}", count)
	}},
	// Every level's members change places in the signed text.
	{"deep-reordering", 900, func(count int) string {
		return strings.Repeat(`{"a":`, count) + "0" + strings.Repeat(`,"0":0}`, count)
	}},
}

// ShapeLimits raises the limit on nesting as far as it goes.
var ShapeLimits = amf.Limits{MaxDepth: 100_000}

func floats(format byte, precision int) func(int) string {
	return func(count int) string {
		random := rand.New(rand.NewPCG(1, 0))
		return list("[", "]", count, func(int) string { return strconv.FormatFloat(1+random.Float64(), format, precision, 64) })
	}
}

func list(opening, closing string, count int, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return opening + strings.Join(items, ",") + closing
}

// Payload returns an event whose data has the shape.
func (s Shape) Payload(scale int) amf.Raw {
	return amf.Raw(`{"type":"event","topic":"shape","data":` + s.Text(s.Base*scale) + `}`)
}

// SignShape signs the payload of a shape.
func SignShape(payload amf.Raw, key amf.Signer) ([]byte, error) {
	return amf.Sign("sender", amf.To("recipient"), payload, key, ShapeLimits)
}

// AsWritten is like SignShape, but leaves the payload in its own spelling and order.
func AsWritten(payload amf.Raw, key amf.Signer) ([]byte, error) {
	wire, err := SignShape(payload, key)
	if err != nil {
		return nil, err
	}
	head, _, _ := bytes.Cut(wire, []byte(`"payload":`))
	tail := wire[bytes.LastIndex(wire, []byte(`,"signature":`)):]
	return []byte(string(head) + `"payload":` + string(payload) + string(tail)), nil
}
