#!/bin/sh
# Shows a real commit being redacted, in a scratch repository with a scratch HOME.
set -eu

PATH=$(cd "$(dirname "$1")" && pwd):$PATH
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
unset XDG_CONFIG_HOME XDG_STATE_HOME GIT_CONFIG_GLOBAL GIT_DIR GIT_INDEX_FILE
export HOME GIT_CONFIG_NOSYSTEM=1 GIT_PAGER=cat

show() {
	printf '\n$ %s\n' "$1"
	eval "$1" 2>&1
}

git init -q -b main "$HOME/app"
cd "$HOME/app"
git config user.name Demo
git config user.email demo@example.com
token=ghp_$(LC_ALL=C tr -dc A-Za-z0-9 </dev/urandom 2>/dev/null | head -c 36)
printf 'on_call: 555-666-7891\ntoken: %s\n' "$token" >deploy.yaml

show "devtool init"
show "devtool redact add --preset phone-us"
show "git add deploy.yaml"
show "git commit -qm 'Add deploy settings'"
show "git show HEAD:deploy.yaml"
show "rm deploy.yaml && git checkout -q . && cat deploy.yaml"
