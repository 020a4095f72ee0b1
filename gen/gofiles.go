package gen

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
)

// packageName returns the name of the package in a folder, or "" if there is none.
func packageName(folder string) string {
	for _, file := range goFiles(folder) {
		// A script that no build includes is in package main, whatever its neighbours are in.
		if built, _ := build.Default.MatchFile(filepath.Split(file)); !built {
			continue
		}
		if parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.PackageClauseOnly); err == nil {
			return strings.TrimSuffix(parsed.Name.Name, "_test")
		}
	}
	return ""
}

func goFiles(folder string) (files []string) {
	entries, _ := os.ReadDir(folder) // a folder that does not exist yet has none
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_' {
			files = append(files, filepath.Join(folder, name))
		}
	}
	return files
}

func declaredNames(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && function.Recv == nil {
			names = append(names, function.Name.Name)
		}
		general, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range general.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}
