package govalue

import (
	stdjson "encoding/json"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

type (
	label         string
	labels        []label
	zeroAtOne     int
	zeroByValue   struct{ N int }
	zeroByPointer struct{ N int }
	jsonByValue   struct{ N int }
	jsonByPointer struct{ N int }
	jsonString    string
	textByValue   struct{ N int }
	textByPointer string
	embedsMarshal struct{ time.Time }
	onlyIgnored   struct {
		N int `json:"-"`
	}
)

func (z zeroAtOne) IsZero() bool                    { return z == 1 }
func (z zeroByValue) IsZero() bool                  { return z.N == 1 }
func (z *zeroByPointer) IsZero() bool               { return z.N == 1 }
func (jsonByValue) MarshalJSON() ([]byte, error)    { return []byte(` { "a" : [ 1.0, "\u003c" ] } `), nil }
func (*jsonByPointer) MarshalJSON() ([]byte, error) { return []byte(`"pointer"`), nil }
func (jsonString) MarshalJSON() ([]byte, error)     { return []byte(`7`), nil }
func (textByValue) MarshalText() ([]byte, error)    { return []byte("text"), nil }
func (*textByPointer) MarshalText() ([]byte, error) { return []byte("text"), nil }

// holders returns value, and its zero, in each kind of container and field.
func holders(value reflect.Value) (all []any) {
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	boxed := reflect.ValueOf(new(value.Interface())).Elem()
	for _, v := range []reflect.Value{value, reflect.Zero(value.Type()), pointer, reflect.Zero(pointer.Type()), boxed, reflect.Zero(boxed.Type())} {
		items := reflect.Append(reflect.Zero(reflect.SliceOf(v.Type())), v)
		all = append(all, items.Interface(), map[string]any{"m": v.Interface()})
		for _, tag := range []string{"", "f", "-", "-,", "f,", ",omitempty", "f,omitzero", "f,omitempty,omitzero", "$a-b.c/@", "f,string"} {
			holder := reflect.New(reflect.StructOf([]reflect.StructField{
				{Name: "F", Type: v.Type(), Tag: reflect.StructTag(`json:"` + tag + `"`)},
				{Name: "Last", Type: reflect.TypeFor[bool]()},
			}))
			holder.Elem().Field(0).Set(v)
			all = append(all, holder.Interface(), holder.Elem().Interface())
		}
	}
	return all
}

func TestWhateverThePlainPathTakesItWritesAsTheLibraryDoes(t *testing.T) {
	taken := 0
	for _, value := range []any{
		true, int8(-1), uint(1), uintptr(1), 0.1, float32(0.1), "a\n", label("a"), labels{}, labels{"a"}, []byte{1}, [1]int{1},
		map[string]string{}, map[string]any{"b": nil, "a": 1}, map[label]int{"a": 1}, struct{}{}, onlyIgnored{1}, errors.New("lost"),
		zeroAtOne(1), zeroByValue{1}, zeroByPointer{1}, jsonByValue{1}, jsonByPointer{1}, jsonString("a"), textByValue{1}, textByPointer("a"),
		time.Unix(1, 0).UTC(), time.Unix(1<<40, 0), embedsMarshal{}, time.Second, stdjson.Number("1"), stdjson.RawMessage("1"),
	} {
		for _, holder := range holders(reflect.ValueOf(value)) {
			got, ok := encodePlain(holder)
			if !ok {
				continue
			}
			taken++
			if want, err := json.Marshal(holder, encodeOptions); err != nil || string(got) != string(want) {
				t.Errorf("%#v: got %s; the library gives %s, %v", holder, got, want, err)
			}
		}
	}
	if taken == 0 {
		t.Error("the plain path took nothing")
	}
}
