package jsonrt_test

import (
	"testing"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

func TestFindLocatesAPointer(t *testing.T) {
	const text = `{"a/b": [1, {"~": "x"}], "0": true}`
	d, err := jsonrt.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	defer d.Release()
	for pointer, want := range map[string]int{"": 0, "/a~1b": 8, "/a~1b/1/~0": 18, "/0": 30, "/a~1b/2": 8, "/missing/0": 0} {
		if got := d.Find(pointer).Offset(); got != want {
			t.Errorf("%q: got offset %d, want %d", pointer, got, want)
		}
	}
}
