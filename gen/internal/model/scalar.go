package model

import (
	"slices"
	"strconv"

	"github.com/amfkit/amfkit/gen/internal/facts"
	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func (b *builder) scalar(s *slot, p part) *Type {
	all := func(has func(*load.Schema) bool) bool {
		return !slices.ContainsFunc(p, func(t term) bool { return !slices.ContainsFunc(t.schemas, has) })
	}
	typ := &Type{Form: Float}
	switch kinds := kindsOf(p); {
	case kinds == jsonrt.KindBoolean:
		return &Type{Form: Bool}
	case kinds == jsonrt.KindString && all(func(s *load.Schema) bool { return s.Format == "date-time" }):
		return &Type{Form: DateTime}
	case kinds == jsonrt.KindString:
		typ = &Type{Form: String}
	case kinds == jsonrt.KindInteger && all(needsUint64):
		typ = &Type{Form: Uint, Name: "uint64"}
	case kinds == jsonrt.KindInteger:
		typ = &Type{Form: Int, Name: "int64"}
	}
	return b.enum(s, typ, p)
}

// needsUint64 tells whether the bounds of s are those that only a uint64 covers.
func needsUint64(s *load.Schema) bool {
	return s.Minimum != "" && s.Maximum != "" && jsonrt.CompareNumbers(string(s.Minimum), "0") >= 0 &&
		jsonrt.CompareNumbers(string(s.Maximum), "1e19") > 0 && jsonrt.CompareNumbers(string(s.Maximum), "1.85e19") < 0
}

// enum returns a named type with a constant for each value that terms list, or
// typ itself if they list none.
func (b *builder) enum(s *slot, typ *Type, terms []term) *Type {
	var constants []Constant
	seen := map[string]bool{}
	for _, t := range terms {
		values, given := b.values(t), givenNames(t)
		for _, value := range values {
			spelt, ok := asConstant(value, typ)
			if !ok || seen[spelt.JSON] {
				continue
			}
			constant := Constant{Value: spelt, given: given[value.JSON]}
			if branch := t.roots[len(t.roots)-1]; len(values) == 1 && len(terms) > 1 {
				constant.Description, constant.title = branch.Description, branch.Title
			}
			seen[spelt.JSON], constants = true, append(constants, constant)
		}
	}
	if constants == nil {
		return typ
	}
	decl := b.declOf(s)
	decl.Underlying, decl.Constants = typ, constants
	return decl.named()
}

func givenNames(t term) map[string]string {
	given := map[string]string{}
	for _, s := range slices.Backward(t.schemas) {
		for i, name := range s.Go.EnumNames[:min(len(s.Go.EnumNames), len(s.Enum))] {
			given[facts.ParseLiteral(s.Enum[i]).JSON] = name
		}
	}
	return given
}

// asConstant spells a value as a constant of the type, if it can be one. Go's
// compiler takes fewer spellings of a number than JSON does.
func asConstant(value facts.Literal, typ *Type) (_ facts.Literal, ok bool) {
	const maxPlainDigits = 24
	err := jsonrt.Unmarshal(&value.JSON, []byte(value.JSON), jsonrt.Accept, func(spelt *string, d *jsonrt.Doc, v *jsonrt.Value) {
		switch typ.Form {
		case Int:
			*spelt = strconv.FormatInt(d.Int64(v), 10)
		case Uint:
			*spelt = strconv.FormatUint(d.Uint64(v), 10)
		case Float:
			*spelt = strconv.FormatFloat(d.Float64(v), 'f', -1, 64)
			if len(*spelt) > maxPlainDigits {
				*spelt = strconv.FormatFloat(d.Float64(v), 'e', -1, 64)
			}
		default:
			*spelt = string(d.Raw(v))
		}
	})
	return value, err == nil
}

// custom returns the type that x-go-type gives. Go's own scalar types are
// decoded directly, where they match the schema.
func (b *builder) custom(t term) *Type {
	s := t.custom()
	kinds := t.kinds &^ jsonrt.KindNull
	switch name := s.Go.Type; {
	case kinds == jsonrt.KindInteger && slices.Contains([]string{"int", "int8", "int16", "int32", "int64"}, name):
		return &Type{Form: Int, Name: name}
	case kinds == jsonrt.KindInteger && slices.Contains([]string{"uint", "uint8", "uint16", "uint32", "uint64"}, name):
		return &Type{Form: Uint, Name: name}
	case kinds&^jsonrt.KindNumber == 0 && name == "float64":
		return &Type{Form: Float}
	case kinds&^jsonrt.KindNumber == 0 && name == "json.Number":
		return &Type{Form: Number}
	case kinds == jsonrt.KindString && name == "string":
		return &Type{Form: String}
	case kinds == jsonrt.KindBoolean && name == "bool":
		return &Type{Form: Bool}
	case name == "jsonrt.Raw":
		return &Type{Form: Raw}
	}
	return &Type{Form: Custom, Name: s.Go.Type, Path: s.Go.ImportPath, Schema: s}
}
