# shellcheck shell=bash
# Follows the tutorial to its end, with the worker in Python that go test leaves out.
have curl || from_apt curl
use_python

environment=$(mktemp -d)
trap 'rm -rf "$environment"' EXIT
python -m venv --system-site-packages "$environment"
PATH=$environment/bin:$PATH go test -count 1 ./docs -run TestCommands/tutorial -python
