// Package adapter is the protocol between the conformance runner and the
// program that stands for an implementation of AMF. adapter.json defines it,
// and docs/conformance.md explains it.
package adapter

import _ "embed"

//go:generate go run ../../cmd/amfgen adapter.json

// Schema is the text of adapter.json.
//
//go:embed adapter.json
var Schema string
