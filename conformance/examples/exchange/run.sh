#!/usr/bin/env bash
# Passes a task from Node through Go to Python, and its result back to Node.
# It needs go, node, and a python3 that can import amfkit.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

go -C "$here" build -o "$work/" . ../../../cmd/amf
cd "$work"
export AMF_SECRET=example-secret-do-not-use
./amf keygen coder.pem >/dev/null
./amf keygen --type x25519 reviewer.pem >/dev/null

node "$here/planner.mjs" ask | ./exchange | python3 "$here/reviewer.py" | node "$here/planner.mjs" read
