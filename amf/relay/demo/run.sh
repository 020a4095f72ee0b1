#!/usr/bin/env bash
# Starts a relay and agents in Node, Go and Python, which exchange tasks, results,
# blobs and a broadcast. It needs go, node, and a python3 with the SDK's dependencies.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export PYTHONPATH=$here/../../../sdk/python/src PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1
if ! python3 -c 'import amfkit.relay'; then
	echo "install the Python SDK's dependencies first: pip install ./sdk/python" >&2
	exit 1
fi
work=$(mktemp -d)
running=()
trap 'kill "${running[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT
go -C "$here" build -o "$work/" . ../../../cmd/amf ../../../cmd/amf-relay
cd "$work"

# Node has only the v0.2 functions, so the agents sign with secrets.
for agent in planner counter shouter; do
	name=$(tr '[:lower:]' '[:upper:]' <<<"$agent")
	export "${name}_SECRET=$(node -p 'crypto.randomUUID()')" "${name}_LOGIN=$(node -p 'crypto.randomUUID()')"
	./amf keyring add keyring.json "$agent" --secret-env "${name}_SECRET" --login-secret-env "${name}_LOGIN" >/dev/null
done

touch relay.log
./amf-relay --keyring keyring.json --data data --listen 127.0.0.1:0 2>relay.log &
running+=($!)
until AMF_RELAY=$(grep -o 'http://[0-9.:]*' relay.log); do
	kill -0 $! || { cat relay.log >&2 && exit 1; }
	sleep 0.1
done
export AMF_RELAY
echo "relay: listening on $AMF_RELAY"

./demo &
running+=($!)
python3 "$here/shouter.py" &
running+=($!)
node "$here/planner.mjs"
wait "${running[1]}"
wait "${running[2]}"
