package scratch

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
)

// plainTypes returns the types of amfgen's output as one would declare them for a
// library that works by reflection: no methods, and nothing of amfkit's runtime.
func plainTypes(generated []byte) ([]byte, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", generated, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var out strings.Builder
	fmt.Fprintf(&out, "package %s\n\nimport \"encoding/json\"\n\ntype rawMessage = json.RawMessage\n", file.Name.Name)
	var specs []*ast.TypeSpec
	p := plainer{declared: map[string]ast.Expr{}}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
			for _, spec := range decl.Specs {
				spec := spec.(*ast.TypeSpec)
				specs, p.declared[spec.Name.Name] = append(specs, spec), spec.Type
			}
		}
	}
	for _, spec := range specs {
		plain := p.spell(spec.Type)
		// Only an alias keeps the methods of json.RawMessage, and libraries' fast paths for any.
		if spec.Assign.IsValid() || p.untyped(spec.Type) {
			plain = "= " + plain
		}
		fmt.Fprintf(&out, "\ntype %s %s\n", spec.Name.Name, plain)
	}
	return format.Source([]byte(out.String()))
}

type plainer struct{ declared map[string]ast.Expr }

func (p plainer) spell(t ast.Expr) string {
	switch t := t.(type) {
	case *ast.StarExpr:
		return p.optional(t.X)
	case *ast.IndexExpr: // jsonrt.Nullable[T]
		return p.optional(t.Index)
	case *ast.ArrayType:
		return "[]" + p.spell(t.Elt)
	case *ast.MapType:
		return "map[string]" + p.spell(t.Value)
	case *ast.StructType:
		return p.spellStruct(t)
	}
	switch name := types.ExprString(t); name {
	case "jsonrt.Raw":
		return "rawMessage"
	case "jsonrt.DateTime":
		return "string"
	case "jsonrt.Null":
		return "any"
	default:
		return name
	}
}

func (p plainer) optional(t ast.Expr) string {
	plain := p.spell(t)
	if p.untyped(t) || strings.HasPrefix(plain, "*") || strings.HasPrefix(plain, "[]") || strings.HasPrefix(plain, "map[") {
		return plain
	}
	return "*" + plain
}

// untyped tells whether t becomes any or raw JSON.
func (p plainer) untyped(t ast.Expr) bool {
	switch t := t.(type) {
	case *ast.Ident:
		return p.untyped(p.declared[t.Name])
	case *ast.SelectorExpr:
		return t.Sel.Name == "Raw" || t.Sel.Name == "Null"
	case *ast.StructType:
		return isUnion(t)
	}
	return false
}

func isUnion(t *ast.StructType) bool { return len(t.Fields.List) == 1 && t.Fields.List[0].Tag == nil }

// spellStruct drops the fields that no tag can fill. An object with no declared
// member becomes a map, or else a library would skip all of it.
func (p plainer) spellStruct(t *ast.StructType) string {
	if isUnion(t) {
		return "any"
	}
	var fields, maps []string
	for _, field := range t.Fields.List {
		if field.Tag != nil && !strings.Contains(field.Tag.Value, `json:"-"`) {
			fields = append(fields, field.Names[0].Name+" "+p.spell(field.Type)+" "+field.Tag.Value+"\n")
		} else if _, ok := field.Type.(*ast.MapType); ok {
			maps = append(maps, p.spell(field.Type))
		}
	}
	switch {
	case fields != nil || maps == nil:
		return "struct {\n" + strings.Join(fields, "") + "}"
	case len(maps) == 1:
		return maps[0]
	default:
		return "map[string]any"
	}
}
