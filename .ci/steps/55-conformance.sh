# shellcheck shell=bash
# Runs the Node adapter under Deno, and the exchange between three languages.
need_node
from_conda deno deno=2.8.0
# shellcheck disable=SC2154 # install.sh sets tools
python=$tools/python-exchange
[[ -x $python/bin/ruff ]] || micromamba create --quiet --yes --prefix "$python" --channel conda-forge \
	python=3.10 pynacl python-fastjsonschema typing_extensions ruff=0.16.9
export PATH=$python/bin:$PATH PYTHONPATH=$PWD/sdk/python/src PYTHONDONTWRITEBYTECODE=1 DENO_NO_UPDATE_CHECK=1

go run ./cmd/amf conformance --level base -- \
	deno run --allow-read conformance/adapters/node/adapter.mjs conformance/adapters/node/stand-in.mjs

ruff format --check --no-cache --config sdk/python/pyproject.toml conformance/examples
ruff check --no-cache --config sdk/python/pyproject.toml conformance/examples
result=$(bash conformance/examples/exchange/run.sh)
diff <(grep '^reviewer: ' docs/conformance.md) - <<<"$result"
