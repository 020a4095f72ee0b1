# shellcheck shell=bash
# Functions with which a step puts the programs that it needs on its PATH.

unset BASH_ENV # this file is for the step, not for the shells that it starts

tools=${XDG_CACHE_HOME:-$HOME/.cache}/amfkit-ci

have() { command -v "$1" >/dev/null; }

# from_conda PROGRAM PACKAGE=VERSION uses conda-forge's build of a program.
from_conda() {
	local prefix=$tools/${2/=/-}
	[[ -x $prefix/bin/$1 ]] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$2" || return
	PATH=$prefix/bin:$PATH
}

# from_go PROGRAM PACKAGE@VERSION builds a program from source.
from_go() {
	local bin=$tools/$1-${2##*@}/bin
	[[ -x $bin/$1 ]] || GOBIN=$bin go install "$2"
	PATH=$bin:$PATH
}

# from_apt PACKAGE... installs Debian's packages, which needs root.
from_apt() {
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

need_node() {
	have node || from_apt nodejs npm
}

need_golangci_lint() {
	local version=2.12.2
	if have micromamba && from_conda golangci-lint "golangci-lint=$version"; then
		return
	fi
	from_go golangci-lint "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
}
