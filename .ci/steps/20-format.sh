# shellcheck shell=bash
unformatted=$(find . -name testdata -prune -o -name '*.go' -exec gofmt -l {} +)
if [[ -n $unformatted ]]; then
	printf 'gofmt would change:\n%s\n' "$unformatted" >&2
	exit 1
fi
