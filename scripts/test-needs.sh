#!/bin/sh
# Gets the programs that the tests drive, or names them. The race detector needs cc.
# With arguments, each PROGRAM:PACKAGE, it gets those instead.
set -eu

[ $# -gt 0 ] || set -- git:git git-lfs:git-lfs git-crypt:git-crypt cc:gcc tmux:tmux bash:bash dash:dash zsh:zsh fish:fish ssh-keygen:openssh-client npm:npm
missing=
for need; do
	command -v "${need%:*}" >/dev/null || missing="$missing ${need#*:}"
done
[ -n "$missing" ] || exit 0

if command -v apt-get >/dev/null; then
	sudo=
	[ "$(id -u)" = 0 ] || sudo="sudo -n"
	# shellcheck disable=SC2086 # both are lists of words
	$sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing && exit 0
fi
echo "error: the checks need:$missing" >&2
echo "hint: install them with your package manager, then try again" >&2
exit 2
