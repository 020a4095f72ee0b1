# shellcheck shell=bash
# Tests the SDK as a user gets it, from a wheel, on the oldest and the newest Python.
need_node
have openssl || from_apt openssl

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch/amf" ./cmd/amf
cd sdk/python

use_python
ruff format --check --no-cache .
ruff check --no-cache .
mypy --cache-dir "$scratch/mypy"
pip wheel --quiet --no-deps --wheel-dir "$scratch" .
pip install --quiet --no-deps --target "$scratch/site" "$scratch"/amfkit-*.whl
export PYTHONPATH=$scratch/site

for version in 3.10 3.14; do
	use_python "$version"
	pytest --quiet -p no:cacheprovider
	"$scratch/amf" conformance --level base,strict,ed25519,seal -- python -m amfkit.conformance
done
