# shellcheck shell=bash
# Runs the relay's demo, whose agents in Node, Go and Python must print what the manual shows.
need_node
use_python

ruff format --check --no-cache --config sdk/python/pyproject.toml amf/relay/demo
ruff check --no-cache --config sdk/python/pyproject.toml amf/relay/demo
result=$(timeout 300 bash amf/relay/demo/run.sh)
agents='^[a-z]+ \((Node|Go|Python)\): '
diff <(grep -E "$agents" docs/relay.md | sort) <(grep -E "$agents" <<<"$result" | sort)
