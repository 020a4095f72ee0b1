# shellcheck shell=bash
# The race detector needs cgo, and so a C compiler.
have gcc || from_apt gcc libc6-dev
go test -race -short ./amf ./cmd/internal/...
