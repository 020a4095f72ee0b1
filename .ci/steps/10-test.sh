# shellcheck shell=bash
# With CI=true, a test whose corpus or program is absent fails, not skips.
need_node
go test -timeout 20m ./...
