package govalue

import (
	"encoding"
	stdjson "encoding/json"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

// encodePlain writes the common shapes of Go values straight to the runtime's
// encoder, in less than half the library's time. It gives up on anything whose
// rules are subtle, and on any error, so that the library alone decides those.
func encodePlain(value any) (text []byte, ok bool) {
	if writerOf(reflect.TypeOf(value)) == nil {
		return nil, false
	}
	text, err := jsonrt.Marshal(func(e *jsonrt.Encoder) { writeAny(&value, e) })
	return text, err == nil
}

type writer func(*jsonrt.Encoder, reflect.Value)

var writers sync.Map // of reflect.Type to writer

// writerOf returns nil for a type that is not plain.
func writerOf(t reflect.Type) writer {
	known, ok := writers.Load(t)
	if !ok {
		known, _ = writers.LoadOrStore(t, planner{}.plan(t))
	}
	return known.(writer)
}

var errNotPlain = errors.New("the value is not plain")

func writeAny(value *any, e *jsonrt.Encoder) {
	switch v := (*value).(type) {
	case nil:
		e.Null()
	case string:
		e.String(v)
	case float64:
		e.Float64(v)
	default:
		if write := writerOf(reflect.TypeOf(v)); write != nil {
			write(e, reflect.ValueOf(v))
		} else {
			e.Fail(errNotPlain)
		}
	}
}

// planner holds the writers being made, so that a type can contain itself.
type planner map[reflect.Type]*writer

func (p planner) plan(t reflect.Type) writer {
	if pending := p[t]; pending != nil && *pending != nil {
		return *pending
	} else if pending != nil {
		return func(e *jsonrt.Encoder, v reflect.Value) { (*pending)(e, v) }
	}
	p[t] = new(writer)
	*p[t] = p.planAnew(t)
	return *p[t]
}

func (p planner) planAnew(t reflect.Type) writer {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[any]():
		return func(e *jsonrt.Encoder, v reflect.Value) { writeAny(new(v.Interface()), e) }
	case kind == reflect.Pointer && t.Name() == "" && t.Elem().Kind() != reflect.Pointer && t.Elem().Kind() != reflect.Interface:
		return orNull(p.plan(t.Elem()), func(e *jsonrt.Encoder, v reflect.Value, elem writer) { elem(e, v.Elem()) })
	case kind == reflect.Struct && implements[json.Marshaler](t) && !implements[json.MarshalerTo](reflect.PointerTo(t)):
		return func(e *jsonrt.Encoder, v reflect.Value) { jsonrt.EncodeImported(e, v.Interface().(json.Marshaler)) }
	case hasOwnRules(t):
		return nil
	case kind == reflect.String:
		return func(e *jsonrt.Encoder, v reflect.Value) { e.String(v.String()) }
	case kind == reflect.Bool:
		return func(e *jsonrt.Encoder, v reflect.Value) { e.Bool(v.Bool()) }
	case reflect.Int <= kind && kind <= reflect.Int64:
		return func(e *jsonrt.Encoder, v reflect.Value) { e.Int64(v.Int()) }
	case reflect.Uint <= kind && kind <= reflect.Uint64:
		return func(e *jsonrt.Encoder, v reflect.Value) { e.Uint64(v.Uint()) }
	case kind == reflect.Float64:
		return func(e *jsonrt.Encoder, v reflect.Value) { e.Float64(v.Float()) }
	case kind == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return orNull(p.plan(t.Elem()), writeItems)
	case t == reflect.TypeFor[map[string]any]():
		return mapWriter(writeAny)
	case t == reflect.TypeFor[map[string]string]():
		return mapWriter(jsonrt.EncodeString[string])
	case kind == reflect.Struct:
		return p.planStruct(t)
	}
	return nil
}

func implements[I any](t reflect.Type) bool { return t.Implements(reflect.TypeFor[I]()) }

func hasOwnRules(t reflect.Type) bool {
	return t == reflect.TypeFor[stdjson.Number]() || marshalsItself(reflect.PointerTo(t))
}

func marshalsItself(t reflect.Type) bool {
	return implements[json.Marshaler](t) || implements[json.MarshalerTo](t) ||
		implements[encoding.TextMarshaler](t) || implements[encoding.TextAppender](t)
}

func orNull(elem writer, write func(*jsonrt.Encoder, reflect.Value, writer)) writer {
	if elem == nil {
		return nil
	}
	return func(e *jsonrt.Encoder, v reflect.Value) {
		if v.IsNil() {
			e.Null()
		} else {
			write(e, v, elem)
		}
	}
}

func writeItems(e *jsonrt.Encoder, v reflect.Value, item writer) {
	if e.BeginArray() {
		for i := range v.Len() {
			item(e, v.Index(i))
		}
		e.EndArray()
	}
}

func mapWriter[T any](write func(*T, *jsonrt.Encoder)) writer {
	return func(e *jsonrt.Encoder, v reflect.Value) {
		if v.IsNil() {
			e.Null()
		} else {
			jsonrt.EncodeMap(e, v.Interface().(map[string]T), write)
		}
	}
}

type field struct {
	index   int
	opening string
	omitted func(reflect.Value) bool
	write   writer
}

var plainTag = regexp.MustCompile(`^([A-Za-z_$@][\w$@./-]*)?(?:,(omitempty|omitzero))?$`)

func (p planner) planStruct(t reflect.Type) writer {
	var fields []field
	for i := range t.NumField() {
		declared := t.Field(i)
		tag, tagged := declared.Tag.Lookup("json")
		if tag == "-" || !declared.IsExported() && !declared.Anonymous && !tagged {
			continue
		}
		parts := plainTag.FindStringSubmatch(tag)
		if parts == nil || declared.Anonymous || !declared.IsExported() {
			return nil
		}
		f := field{index: i, opening: `"` + parts[1] + `":`, write: p.plan(declared.Type)}
		if parts[1] == "" {
			f.opening = `"` + declared.Name + `":`
		}
		var known bool
		if f.omitted, known = omission(declared.Type, parts[2]); !known || f.write == nil ||
			slices.ContainsFunc(fields, func(other field) bool { return strings.EqualFold(other.opening, f.opening) }) {
			return nil
		}
		fields = append(fields, f)
	}
	if len(fields) == 0 && t.NumField() > 0 {
		return nil // the library refuses to drop all of a value, such as an error
	}
	return func(e *jsonrt.Encoder, v reflect.Value) {
		if e.BeginObject() {
			for i := range fields {
				if f, value := &fields[i], v.Field(fields[i].index); f.omitted == nil || !f.omitted(value) {
					e.Write(f.opening)
					f.write(e, value)
				}
			}
			e.EndObject()
		}
	}
}

func omission(t reflect.Type, option string) (omitted func(reflect.Value) bool, known bool) {
	type zeroer interface{ IsZero() bool }
	switch kind := t.Kind(); {
	case option == "", option == "omitempty" && kind == reflect.Struct:
		return nil, true
	case option == "omitempty" && (kind == reflect.Slice || kind == reflect.Map):
		return func(v reflect.Value) bool { return v.Len() == 0 }, true
	case option == "omitzero" && (implements[zeroer](t) || implements[zeroer](reflect.PointerTo(t))):
		return func(v reflect.Value) bool { return v.Interface().(zeroer).IsZero() }, kind == reflect.Struct && implements[zeroer](t)
	}
	return reflect.Value.IsZero, true
}
