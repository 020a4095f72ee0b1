package jsonrt

import (
	"strconv"
	"strings"
)

var pointerUnescaper = strings.NewReplacer("~1", "/", "~0", "~")

// Find returns the value that a JSON Pointer names or, if there is none, the
// nearest value that would hold it.
func (d *Doc) Find(pointer string) *Value {
	v := d.Root()
	for _, step := range strings.Split(pointer, "/")[1:] {
		child := d.Member(v, pointerUnescaper.Replace(step))
		if index, err := strconv.Atoi(step); err == nil && v.kind == KindArray && index >= 0 && index < v.Len() {
			for child = v.Value(); index > 0; index-- {
				child = child.Next()
			}
		}
		if child == nil {
			break
		}
		v = child
	}
	return v
}

// Offset returns where v begins in the input, in bytes. See [Position].
func (v *Value) Offset() int { return v.offset() }
