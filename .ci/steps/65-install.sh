# shellcheck shell=bash
# Installs the commands from a git URL, by the README's recipe, and from a module
# zip, and the SDK from the git URL as a wheel. Then it runs the main job with each.
use_python
module=github.com/amfkit/amfkit
recipe=$(code_under 'From a git URL' README.md)
checkout=$PWD
cache=$(go env GOMODCACHE)
scratch=$(mktemp -d)
version=

# The user's module cache spares a second build of the dependencies. It is left
# without the version that is made here.
forget_version() {
	[[ -n $version ]] || return 0
	[[ ! -d $cache/$module@$version ]] || chmod -R u+w "$cache/$module@$version"
	rm -rf "${cache:?}/$module@$version" "$cache/cache/download/$module/@v/"{list,"$version".*}
}

stop_jobs() {
	for job in $(jobs -p); do kill "$job" || true; done
	wait
}

trap 'stop_jobs; forget_version; rm -rf "$scratch"' EXIT

# A new repository with the checkout's files, since a shallow or detached one cannot be fetched from.
publish() {
	git init --quiet --bare --initial-branch main "$scratch/amfkit.git"
	local git=(git --git-dir "$scratch/amfkit.git" --work-tree "$checkout" -c user.name=amfkit -c user.email=ci@example.com)
	"${git[@]}" add --all
	"${git[@]}" commit --quiet --message "Snapshot in $scratch"
	version=$(TZ=UTC "${git[@]}" log --abbrev=12 --date=format-local:%Y%m%d%H%M%S --format=v0.0.0-%cd-%h)
}

new_module() {
	mkdir "$scratch/$1" && cd "$scratch/$1" || return
	export GOBIN=$PWD/bin
	go mod init "example.com/$1"
}

# A message goes from amf through the relay to amf, and then to Python.
relay_a_message() {
	for agent in planner shop; do
		amf keygen $agent.pem
		amf keyring add keyring.json $agent --public-key $agent.pem.pub
	done
	amf-relay --keyring keyring.json --data relay --listen 127.0.0.1:0 >relay.log 2>&1 &
	until url=$(grep -om1 'http://127.0.0.1:[0-9]*' relay.log); do
		kill -0 $! && sleep 0.1 || return
	done
	amf new event --from planner --to shop --topic stock --data '"bolt"' | amf send --relay "$url" --key planner.pem
	amf listen --relay "$url" --as shop --key shop.pem --keyring keyring.json --count 1 --timeout 30s >message.json
	stop_jobs
	PYTHONPATH=$scratch/site python - <<-'END'
		import pathlib, amfkit
		message = amfkit.open(pathlib.Path("message.json").read_bytes(), amfkit.Keyring.load("keyring.json"))
		assert message.payload["data"] == "bolt", message.payload
	END
}

main_job() {
	local PATH=$GOBIN:$PATH
	for command in "$GOBIN"/{amfgen,amf,amf-relay} "go tool amfgen"; do
		$command --version | grep -F " $version ("
	done
	cp "$checkout"/docs/quickstart/{main.go,order.yaml} .
	amfgen order.yaml
	go tool amfgen -check order.yaml
	go mod tidy
	go run . | grep '^verified: '
	relay_a_message
}

# The recipe edits git's global settings, so it gets its own.
export GIT_CONFIG_GLOBAL=$scratch/gitconfig REPOSITORY_URL=file://$scratch/amfkit.git
publish
pip wheel --quiet --no-deps --wheel-dir "$scratch" "git+$REPOSITORY_URL#subdirectory=sdk/python"
pip install --quiet --no-deps --target "$scratch/site" "$scratch"/amfkit-*.whl

new_module from-git
eval "$recipe"
main_job

# The proxy serves the zip that Go made of the repository, which is then removed.
mkdir -p "$scratch/proxy/$module/@v"
cp "$cache/cache/download/$module/@v/$version".{info,mod,zip} "$scratch/proxy/$module/@v"
echo "$version" >"$scratch/proxy/$module/@v/list"
forget_version
rm -rf "$scratch/amfkit.git"
export GOPROXY=file://$scratch/proxy,file://$cache/cache/download GOPRIVATE='' GOSUMDB=off

new_module from-zip
go get -tool "$module/cmd/amfgen@$version"
go install "$module/cmd/...@$version"
main_job
