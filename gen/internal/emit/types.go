package emit

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/amfkit/amfkit/gen/internal/load"
	"github.com/amfkit/amfkit/gen/internal/model"
)

func (e *emitter) goType(t *model.Type) *jen.Statement {
	switch t.Form {
	case model.Raw:
		return e.rt("Raw")
	case model.String:
		return jen.String()
	case model.DateTime:
		return e.rt("DateTime")
	case model.Bool:
		return jen.Bool()
	case model.Float:
		return jen.Float64()
	case model.Number:
		return jen.Qual("encoding/json", "Number")
	case model.Null:
		return e.rt("Null")
	case model.Slice:
		return jen.Index().Add(e.goType(t.Elem))
	case model.Map:
		return jen.Map(jen.String()).Add(e.goType(t.Elem))
	case model.Pointer:
		return jen.Op("*").Add(e.goType(t.Elem))
	case model.Optional, model.OrNull:
		return e.goType(t.Stored())
	case model.Nullable:
		return e.rt("Nullable").Types(e.goType(t.Stored()))
	case model.Named:
		return id(t.Decl.Name)
	case model.Custom:
		expression, _ := parser.ParseExpr(t.Name) // the loader has vetted it
		return e.customType(expression, t.Schema)
	case model.Imported:
		if t.Path != "" {
			return e.qualified(t.Path, t.Name)
		}
	}
	return id(t.Name)
}

// typeText spells t for a comment or a message.
func (e *emitter) typeText(t *model.Type) string {
	return jen.Var().Id("_").Add(e.goType(t)).GoString()[len("var _ "):]
}

// wellKnown are the packages that x-go-type may use without x-go-type-import.
var wellKnown = map[string]string{
	"json": "encoding/json", "time": "time", "big": "math/big", "netip": "net/netip", "net": "net", "url": "net/url",
}

func (e *emitter) customType(expression ast.Expr, s *load.Schema) *jen.Statement {
	inner := func(expression ast.Expr) *jen.Statement { return e.customType(expression, s) }
	switch x := expression.(type) {
	case *ast.StarExpr:
		return jen.Op("*").Add(inner(x.X))
	case *ast.ArrayType:
		if x.Len != nil {
			return jen.Index(id(types.ExprString(x.Len))).Add(inner(x.Elt))
		}
		return jen.Index().Add(inner(x.Elt))
	case *ast.MapType:
		return jen.Map(inner(x.Key)).Add(inner(x.Value))
	case *ast.IndexExpr:
		return inner(x.X).Types(inner(x.Index))
	case *ast.IndexListExpr:
		return inner(x.X).TypesFunc(func(g *jen.Group) {
			for _, index := range x.Indices {
				g.Add(inner(index))
			}
		})
	case *ast.SelectorExpr:
		return e.qualified(e.importPath(types.ExprString(x.X), s), x.Sel.Name)
	}
	return id(types.ExprString(expression))
}

func (e *emitter) importPath(qualifier string, s *load.Schema) string {
	standard := wellKnown[qualifier]
	if qualifier == "jsonrt" {
		standard = e.Runtime
	}
	if given := s.Go.ImportPath; given != "" && (standard == "" || qualifier == cmp.Or(s.Go.ImportName, packageName(given))) {
		return given
	}
	if standard == "" {
		e.faults = append(e.faults, load.Diagnostic{
			Position: s.Position,
			Message:  "x-go-type uses the package " + qualifier + `, so it needs "x-go-type-import": {"path": "…"}`,
		})
	}
	return cmp.Or(standard, qualifier)
}

// variantType is how a union holds a variant: a struct by pointer, so that it can be changed in place.
func variantType(t *model.Type) *model.Type {
	if t.IsStruct() {
		return &model.Type{Form: model.Pointer, Elem: t}
	}
	return t
}
