# shellcheck shell=bash
# Two targets cover Windows, macOS, arm64 and 32 bits. Each costs a build of the
# standard library and of NATS, so the compiler is told not to optimise.
for target in windows/386 darwin/arm64; do
	CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go build -gcflags='all=-N -l -dwarf=false' ./...
done
