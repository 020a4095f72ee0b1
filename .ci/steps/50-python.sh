# shellcheck shell=bash
# Tests the SDK as a user gets it, from a wheel, on the oldest and the newest Python.
need_node
have openssl || from_apt openssl

# use_python VERSION PACKAGE... puts conda-forge's Python and the SDK's dependencies on PATH.
use_python() {
	# shellcheck disable=SC2154 # install.sh sets tools
	local prefix=$tools/python-$1
	[[ -x $prefix/bin/pytest ]] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge \
		"python=$1" pynacl python-fastjsonschema typing_extensions pytest "${@:2}"
	PATH=$prefix/bin:$PATH
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch/amf" ./cmd/amf
cd sdk/python

use_python 3.10 pip flit-core=3.12.0 ruff=0.16.9 mypy=1.20.0
ruff format --check --no-cache .
ruff check --no-cache .
mypy --cache-dir "$scratch/mypy"
python -m pip install --quiet --no-index --no-deps --no-build-isolation --root-user-action ignore --target "$scratch/site" .
export PYTHONPATH=$scratch/site PYTHONDONTWRITEBYTECODE=1

for version in 3.10 3.14; do
	use_python "$version"
	pytest --quiet -p no:cacheprovider
	"$scratch/amf" conformance --level base,strict,ed25519,seal -- python -m amfkit.conformance
done
