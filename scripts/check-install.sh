#!/bin/sh
# Installs from an archive and from a git URL, outside the checkout and with a
# HOME of its own, and redacts a real commit with each: scripts/check-install.sh DEVTOOL
set -eu

go=${GO:-go}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" || true' EXIT
scripts/dist.sh "$1" "$scratch/dist" "$("$go" env GOHOSTOS)/$("$go" env GOHOSTARCH)"
git clone --quiet --bare . "$scratch/devtool.git"
cp install.sh "$scratch"

# Go keeps its settings and caches. Nothing else of the user's is seen.
GOENV=$("$go" env GOENV) GOCACHE=$("$go" env GOCACHE) GOMODCACHE=$("$go" env GOMODCACHE)
GO=$("$go" env GOROOT)/bin/go
export GO GOENV GOCACHE GOMODCACHE GIT_CONFIG_NOSYSTEM=1
unset XDG_CONFIG_HOME XDG_STATE_HOME GIT_CONFIG_GLOBAL
cd "$scratch"

commit_is_redacted() {
	printf 'badge: EMP-%s\n' "$1" >app/staff.txt
	git -C app add staff.txt
	git -C app -c user.name=Test -c user.email=test@example.com commit --quiet -m "Add a badge"
	if [ "$(git -C app show HEAD:staff.txt | tail -n 1)" != "badge: [REDACTED: badge]" ] || ! grep -q "EMP-$1" app/staff.txt; then
		echo "error: the commit was not redacted, or the working file was changed" >&2
		exit 1
	fi
}

# try SOURCE
try() {
	HOME=$(mktemp -d "$scratch/home.XXXXXX")
	export HOME
	rm -rf app
	git init --quiet app
	sh install.sh --from "$1" --repo app
	printf '%s\n' '{"badge": "EMP-[0-9]{6}"}' >app/.ai-team/redacted.json
	commit_is_redacted 123456

	sh install.sh --from "$1" # an upgrade keeps the hooks working
	git -C app update-ref -d HEAD
	commit_is_redacted 654321

	sh install.sh --uninstall --repo app
	if [ -n "$(find "$HOME/.local/bin" "$HOME/.local/share" -type f)" ]; then
		echo "error: --uninstall left files behind" >&2
		exit 1
	fi
}

try "file://$scratch/devtool.git"
GO=false # an archive needs no Go
try "$(echo "$scratch"/dist/*.tar.gz)"
