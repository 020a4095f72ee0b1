# shellcheck shell=bash
# Compares contents, not git's status, so that it also works amid other edits.
checksums() {
	find . -name .git -prune -o -type f -exec cksum {} + | sort -k 3
}

before=$(checksums)
go generate ./...
if ! diff <(echo "$before") <(checksums); then
	echo "go generate ./... changed the files above: run it and commit the result" >&2
	exit 1
fi
