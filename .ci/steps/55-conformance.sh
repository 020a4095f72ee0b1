# shellcheck shell=bash
# Runs the Node adapter under Deno, and the exchange between three languages.
need_node
from_conda deno deno=2.8.0
use_python
export PYTHONPATH=$PWD/sdk/python/src DENO_NO_UPDATE_CHECK=1

go run ./cmd/amf conformance --level base -- \
	deno run --allow-read conformance/adapters/node/adapter.mjs conformance/adapters/node/stand-in.mjs

ruff format --check --no-cache --config sdk/python/pyproject.toml conformance/examples
ruff check --no-cache --config sdk/python/pyproject.toml conformance/examples
result=$(bash conformance/examples/exchange/run.sh)
diff <(grep '^reviewer: ' docs/conformance.md) - <<<"$result"
