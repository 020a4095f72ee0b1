package jsonrt

import (
	"strconv"
	"strings"
)

var (
	stepEscaper   = strings.NewReplacer("~", "~0", "/", "~1")
	stepUnescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

// EscapeStep spells a member's name as one step of a JSON Pointer.
func EscapeStep(name string) string { return stepEscaper.Replace(name) }

// UnescapeStep returns the name that one step of a JSON Pointer stands for.
func UnescapeStep(step string) string { return stepUnescaper.Replace(step) }

// Find returns the value that a JSON Pointer names or, if there is none, the
// nearest value that would hold it.
func (d *Doc) Find(pointer string) *Value {
	v := d.Root()
	for _, step := range strings.Split(pointer, "/")[1:] {
		child := d.Member(v, UnescapeStep(step))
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
func (v *Value) Offset() int {
	if v.flags&flagMoved != 0 {
		return int(v.Value().start)
	}
	start, _ := v.bounds()
	return int(start)
}
