package jsonrt

import (
	"runtime"
	"strings"
	"testing"
	"unsafe"
	"weak"
)

func mustParse(t *testing.T, text string) *Doc {
	t.Helper()
	d, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// reparse is Release and then a Parse to which the pool gives the same Doc.
func reparse(t *testing.T, d *Doc, text string) {
	t.Helper()
	d.reset()
	if err := d.load([]byte(text), MaxDepth); err != nil {
		t.Fatal(err)
	}
}

func panicking(run func()) {
	defer func() { _ = recover() }()
	run()
}

func TestAnUnfinishedCheckLeavesNothingBehind(t *testing.T) {
	isString := func(d *Doc, v *Value) bool { return d.Type(v, KindString, "#") }
	d := mustParse(t, "1")
	panicking(func() { d.Passes(d.Root(), func(*Doc, *Value) bool { panic("a format failed") }) })
	if reparse(t, d, "2"); d.Validate(d.Root(), isString) == nil {
		t.Error("after a panic, a number passed for a string")
	}
	isString(d, d.Root())
	reparse(t, d, `"text"`)
	if err := d.Validate(d.Root(), isString); err != nil {
		t.Errorf("a violation of the document before was reported: %v", err)
	}
}

func TestAnUnfinishedEncodingLeavesNothingBehind(t *testing.T) {
	e := new(Encoder)
	panicking(func() { EncodeMap(e, map[string]int{"name": 1}, func(*int, *Encoder) { panic("a method failed") }) })
	if e.reset(); len(e.members) > 0 {
		t.Errorf("the encoder holds on to %v", e.members)
	}
}

func TestManyTokensAreKeptOnlyWhileTheyAreUsed(t *testing.T) {
	const items = 1 << 19
	d := mustParse(t, "["+strings.Repeat("0,", items)+"0]")
	if d.reset(); cap(d.tokens) < items {
		t.Error("tokens that were in use were dropped")
	}
	reparse(t, d, `"`+strings.Repeat("a", 2*items)+`"`)
	if d.reset(); cap(d.tokens) >= items {
		t.Errorf("room for %d tokens is kept after a document of one", cap(d.tokens))
	}
}

func TestASmallValueDoesNotKeepALargeDocumentAlive(t *testing.T) {
	d := mustParse(t, `"small"`)
	d.strings = nil
	small := d.NewString(d.Root())
	reparse(t, d, `"`+strings.Repeat("a", 100_000)+`"`)
	large := weak.Make(unsafe.StringData(*d.NewString(d.Root())))
	d.reset()
	if runtime.GC(); large.Value() != nil {
		t.Errorf("the large string lives as long as %q does", *small)
	}
	runtime.KeepAlive(d)
}
