package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// goKeywords steer the generated Go. Each is checked here so that none can
// carry code into the output.
var goKeywords = []string{
	"x-go-name", "x-go-type-name", "x-go-type", "x-go-type-import",
	"x-oapi-codegen-extra-tags", "x-go-extra-tags", "x-enum-varnames", "x-go-keep-order",
}

func (l *loader) readGoOptions() {
	overrides := l.matchOverrides()
	for id, s := range l.schemas {
		v := l.origins[id]
		for _, name := range goKeywords {
			setting := v.member(name)
			for _, override := range overrides[v] {
				if replacement := override.member(name); replacement != nil {
					setting = replacement
				}
			}
			if setting != nil && setting.kind != nullKind {
				s.Go.set(setting, &l.errors)
				if name == "x-enum-varnames" {
					s.Go.alignEnumNames(setting, v.keyword("enum"), &l.errors)
				}
			}
		}
	}
}

func (o *GoOptions) set(setting *value, faults *Diagnostics) {
	switch setting.key {
	case "x-go-name":
		o.Name = identifier(setting, `"x-go-name"`, faults)
	case "x-go-type-name":
		o.TypeName = identifier(setting, `"x-go-type-name"`, faults)
	case "x-go-type":
		o.Type = typeExpression(setting, faults)
	case "x-go-type-import":
		o.setImport(setting, faults)
	case "x-go-extra-tags", "x-oapi-codegen-extra-tags":
		o.addTags(setting, faults)
	case "x-enum-varnames":
		faults.expect(setting.is(arrayKind), setting, `"x-enum-varnames"`, "an array of Go identifiers")
		for _, item := range setting.items() {
			o.EnumNames = append(o.EnumNames, identifier(item, `each entry of "x-enum-varnames"`, faults))
		}
	case "x-go-keep-order":
		faults.expect(setting.is(boolKind), setting, `"x-go-keep-order"`, "true or false")
		o.KeepOrder = setting.isTrue()
	}
}

func (ds *Diagnostics) expect(ok bool, v *value, subject, expected string) {
	if !ok {
		ds.addf(v.at, "%s must be %s, not %s", subject, expected, v.describe())
	}
}

func identifier(v *value, subject string, faults *Diagnostics) string {
	faults.expect(token.IsIdentifier(v.str()) && v.text != "_", v, subject, "a Go identifier")
	return v.str()
}

// typeExpression prints the type afresh, which drops comments and line breaks.
func typeExpression(v *value, faults *Diagnostics) string {
	expression, err := parser.ParseExpr(strings.ReplaceAll(v.str(), "interface{}", " any "))
	if err != nil || !isPlainType(expression) {
		faults.expect(false, v, `"x-go-type"`, "a Go type such as int32, uuid.UUID or []*big.Int")
		return ""
	}
	return types.ExprString(expression)
}

func isPlainType(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.StarExpr:
		return isPlainType(e.X)
	case *ast.ArrayType:
		return e.Len == nil && isPlainType(e.Elt)
	case *ast.MapType:
		return isPlainType(e.Key) && isPlainType(e.Value)
	case *ast.IndexExpr:
		return isTypeName(e.X) && isPlainType(e.Index)
	case *ast.IndexListExpr:
		return isTypeName(e.X) && !slices.ContainsFunc(e.Indices, func(e ast.Expr) bool { return !isPlainType(e) })
	}
	return isTypeName(expression)
}

func isTypeName(expression ast.Expr) bool {
	if selector, ok := expression.(*ast.SelectorExpr); ok {
		expression = selector.X
	}
	name, ok := expression.(*ast.Ident)
	return ok && name.Name != "_"
}

var (
	importPath = regexp.MustCompile(`^\w[\w.~+-]*(/[\w~+-][\w.~+-]*)*$`)
	tagKey     = regexp.MustCompile(`^\w[\w.-]*$`)
)

func (o *GoOptions) setImport(setting *value, faults *Diagnostics) {
	path := setting
	if setting.is(objectKind) {
		faults.refuseOtherKeys(setting, "path", "name")
		if name := setting.member("name"); name != nil {
			o.ImportName = identifier(name, "an import's name", faults)
		}
		if path = setting.member("path"); path == nil {
			faults.addf(setting.at, `"x-go-type-import" needs a "path"`)
			return
		}
	}
	// Importing C would make code of the comment above the import.
	faults.expect(importPath.MatchString(path.str()) && path.text != "C", path, "an import's path", "the path of a Go package")
	o.ImportPath = path.str()
}

func (o *GoOptions) addTags(setting *value, faults *Diagnostics) {
	faults.expect(setting.is(objectKind), setting, strconv.Quote(setting.key), "an object of strings")
	for _, tag := range setting.members() {
		if !tagKey.MatchString(tag.key) {
			faults.addf(tag.keyAt, "%s cannot be the key of a struct tag", quoted(tag.key))
		}
		isPlain := tag.is(stringKind) && printable(tag.text) == tag.text && !strings.Contains(tag.text, "`")
		faults.expect(isPlain, tag, "a struct tag", "a string without backquotes or control characters")
		if o.Tags == nil {
			o.Tags = map[string]string{}
		}
		o.Tags[tag.key] = tag.text
	}
}

// alignEnumNames drops the names of repeated values, as Enum drops the values.
func (o *GoOptions) alignEnumNames(setting, enum *value, faults *Diagnostics) {
	names := o.EnumNames
	o.EnumNames = nil
	if !setting.is(arrayKind) || !enum.is(arrayKind) {
		return
	}
	if len(names) != len(enum.children) {
		faults.addf(setting.at, `"x-enum-varnames" must have as many entries as "enum": %d, not %d`, len(enum.children), len(names))
		return
	}
	for _, item := range distinct(enum.children) {
		index, _ := strconv.Atoi(item.key)
		o.EnumNames = append(o.EnumNames, names[index])
	}
}
