# shellcheck shell=bash
# Installs the peer against which the tests check Ed25519 and sealing.
need_node
npm ci --prefix conformance/adapters/libsodium --ignore-scripts --no-audit --no-fund
