# shellcheck shell=bash
# Runs the README's test command. With CI=true, a test whose corpus or program is
# absent fails, not skips.
need_node
have curl || from_apt curl
have openssl || from_apt openssl
command=$(code_under Test README.md)
echo "$command"
eval "$command"
