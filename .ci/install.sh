# shellcheck shell=bash
# Functions that the steps share. Most put a program that a step needs on its PATH.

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

# use_python [VERSION] puts conda-forge's Python on PATH, with what the SDK needs
# to run and be tested. The default is the oldest version that the SDK supports,
# which also has the tools that build and lint it.
use_python() {
	local version=${1:-3.10}
	local packages=("python=$version" pynacl python-fastjsonschema typing_extensions pytest)
	[[ $version != 3.10 ]] || packages+=(pip flit-core=3.12.0 ruff=0.16.9 mypy=1.20.0)
	local prefix=$tools/python-$version
	[[ -x $prefix/bin/pytest ]] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${packages[@]}"
	PATH=$prefix/bin:$PATH
	# pip is to use those packages, and download none. It reads "no" as no isolation.
	export PIP_NO_INDEX=1 PIP_NO_BUILD_ISOLATION=no PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
	export PYTHONDONTWRITEBYTECODE=1
}

# code_under HEADING FILE prints the sh blocks of one section of a Markdown file.
code_under() {
	sed -n "/^##* $1\$/,/^##/p" "$2" | sed -n '/^```sh$/,/^```$/p' | grep -v '^```'
}
