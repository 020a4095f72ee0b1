package emit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/checks"
	"github.com/amfkit/amfkit/gen/internal/model"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func (e *emitter) declaration(decl *model.Decl) {
	out := e.typeComment(decl).Type().Id(decl.Name)
	switch {
	case decl.Struct != nil:
		out.Struct(e.fields(decl.Struct)...)
	case decl.Union != nil:
		out.Struct(comment("Value is one of: " + e.variantList(decl.Union) + ".").Id("Value").Any())
	case decl.Alias:
		out.Op("=").Add(e.goType(decl.Underlying))
	case decl.Boxed():
		out.Struct(id("Value").Add(e.goType(decl.Underlying)))
	default:
		out.Add(e.goType(decl.Underlying))
	}
	e.add(out)
	// A type that is declared as another has its fields, but not its methods.
	if core := (&model.Type{Form: model.Named, Decl: decl}).Core().Decl; core != nil && !decl.Alias {
		for _, field := range core.Fields() {
			if field.Type == nil {
				e.constantMember(decl, field)
			}
		}
	}
	if decl.Constants != nil {
		e.add(comment("The values of " + decl.Name + ".").Const().Defs(constants(decl)...))
	}
}

// constantMember writes a method that reads a required const, if Go has a plain type for it.
func (e *emitter) constantMember(decl *model.Decl, field *model.Field) {
	value, typ := jen.Op(field.Const.JSON), jen.Bool()
	if _, err := strconv.ParseInt(field.Const.JSON, 10, 64); err == nil {
		typ = jen.Int64()
	} else if field.Const.Kind == jsonrt.KindString {
		value, typ = text(field.Const.Text), jen.String()
	} else if field.Const.Kind != jsonrt.KindBoolean {
		return
	}
	e.add(comment(field.Name + " returns the member " + strconv.Quote(field.Member) + ", which never varies.").
		Func().Params(id(decl.Name)).Id(field.Name).Params().Add(typ).Values(jen.Return(value)))
}

func (e *emitter) typeComment(decl *model.Decl) *jen.Statement {
	if decl.Shared {
		return comment(decl.Name + " holds " + decl.Valid.Kinds.String() + ".")
	}
	description, deprecation := documentation(decl.Schema)
	var fixed []string
	for _, field := range decl.Fields() {
		if field.Type == nil {
			fixed = append(fixed, strconv.Quote(field.Member)+": "+field.Const.JSON)
		}
	}
	var always string
	if fixed != nil {
		always = "It is always written with " + strings.Join(fixed, ", ") + "."
	}
	if decl.Struct != nil && decl.Struct.Tuple {
		always = strings.TrimSpace("In JSON it is an array. " + always)
	}
	source := decl.Name + " is generated from " + string(checks.LocationOf(decl.Schema))
	return docComment(oneLine(strings.TrimSuffix(source, "#"))+".", description, always, deprecation)
}

func (e *emitter) variantList(union *model.Union) string {
	spelt := make([]string, len(union.Variants))
	for i, variant := range union.Variants {
		spelt[i] = e.typeText(variantType(variant))
	}
	return strings.Join(spelt, ", ")
}

func constants(decl *model.Decl) (defs code) {
	for _, constant := range decl.Constants {
		value := jen.Op(constant.Value.JSON)
		switch decl.Underlying.Form {
		case model.String:
			value = text(constant.Value.Text)
		case model.Raw:
			value = text(constant.Value.JSON)
		}
		defs = append(defs, comment(constant.Description).Id(constant.Name).Id(decl.Name).Op("=").Add(value))
	}
	return defs
}

func (e *emitter) fields(s *model.Struct) (fields code) {
	for _, field := range s.Fields {
		if field.Type != nil {
			fields = append(fields, fieldComment(field).Id(field.Name).Add(e.goType(field.Type)).Tag(tags(s, field)))
		}
	}
	var others code
	hidden := func(name, purpose string, typ jen.Code) {
		others = append(others, comment(name+" "+purpose).Id(name).Add(typ).Tag(map[string]string{"json": "-"}))
	}
	for _, group := range s.Groups {
		hidden(group.Name, groupPurpose(group), jen.Map(jen.String()).Add(e.goType(group.Elem)))
	}
	if s.Order != "" {
		hidden(s.Order, "lists the members as they arrived, where that is not the order above.", jen.Index().String())
	}
	if s.NonObject != "" {
		hidden(s.NonObject, "holds the value if it is no object, which the schema allows.", e.rt("Raw"))
	}
	if fields != nil && others != nil {
		others[0] = jen.Line().Add(others[0])
	}
	return append(fields, others...)
}

func groupPurpose(group *model.Group) string {
	if group.Patterns == nil {
		return "holds the other members."
	}
	sources := make([]string, len(group.Patterns))
	for i, pattern := range group.Patterns {
		sources[i] = oneLine(pattern.Name)
	}
	return "holds the members whose names match " + strings.Join(sources, " or ")
}

func fieldComment(field *model.Field) *jen.Statement {
	description, deprecation := documentation(field.Schemas...)
	var defaultValue string
	if field.Default != "" {
		defaultValue = "Default: " + string(field.Default)
	}
	return comment(cmp.Or(description, field.Schemas[0].Title), defaultValue, deprecation)
}

func tags(holder *model.Struct, field *model.Field) map[string]string {
	name := field.Member
	switch {
	case name == "" || strings.ContainsFunc(name, func(r rune) bool { return !fitsTag(r) }):
		name = "-" // the methods, not the tag, read and write the member
	case field.Type.Form == model.Optional || field.Type.Form == model.Nullable:
		name += ",omitzero"
	case name == "-":
		name += ","
	}
	all := map[string]string{"json": name}
	if holder.Tuple {
		clear(all)
	}
	for _, s := range slices.Backward(field.Schemas) {
		maps.Copy(all, s.Go.Tags)
	}
	return all
}

// fitsTag tells whether encoding/json allows r in the name in a tag.
func fitsTag(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~", r)
}
