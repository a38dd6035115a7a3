#!/bin/sh
# Drives the real Codex CLI with the devtool at $1. It has an empty home and environment, no network
# but loopback, and a scripted model. Its process namespace ends its daemon too.
set -eu

codex_version=0.169.0
devtool=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
codex=$TOOLS/codex-$codex_version

seal="unshare --net --pid --fork --mount-proc --kill-child"
[ "$(id -u)" = 0 ] || seal="$seal --map-root-user"
if ! $seal true 2>/dev/null; then
	echo "test-agents: SKIPPED. Namespaces are not available here, and no real agent is started without them." >&2
	exit 0
fi

scripts/test-needs.sh git:git tmux:tmux npm:npm ip:iproute2
if [ ! -e "$codex/installed" ]; then
	npm install --prefix "$codex" --ignore-scripts --no-audit --no-fund "@openai/codex@$codex_version"
	touch "$codex/installed"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$GO" test -c -o "$scratch/realagent.test" ./internal/relay/realagent
mkdir "$scratch/home"
$seal env -i HOME="$scratch/home" TMPDIR="$scratch" PATH="$PATH" \
	SEALED_DEVTOOL="$devtool" SEALED_CODEX="$codex/node_modules/.bin/codex" \
	sh -c 'ip link set lo up && exec "$0" -test.v -test.timeout 10m -test.run "$1"' "$scratch/realagent.test" "${RUN:-.}"
