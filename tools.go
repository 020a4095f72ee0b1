//go:build tools

// Package tools pins what go generate needs, so that go.mod keeps its versions.
package tools

import (
	_ "github.com/dave/jennifer/jen"
	_ "github.com/google/go-cmp/cmp"
	_ "github.com/santhosh-tekuri/jsonschema/v5"

	_ "github.com/amfkit/amfkit/cmd/amfgen"
)
