#!/bin/sh
# Installs, upgrades or removes devtool. See docs/install.md.
set -eu

usage() {
	cat <<'EOF'
Install devtool.

Usage:
  install.sh [--prefix DIR] [--repo DIR] [--from SOURCE [--sha256 SUM]]
  install.sh --uninstall [--prefix DIR] [--repo DIR]

Flags:
  --prefix DIR    install under DIR (default: ~/.local)
  --repo DIR      run `devtool init` in that repository; with --uninstall,
                  take the hooks out of it first
  --from SOURCE   a release archive, as a path or a URL, or a git URL; by
                  default the source beside this script is built
  --sha256 SUM    the archive's checksum, in place of checksums.txt beside it
  --uninstall     remove what was installed
EOF
}

# fail MESSAGE HINT
fail() {
	printf 'error: %s\nhint: %s\n' "$1" "$2" >&2
	exit 2
}

has() { command -v "$1" >/dev/null 2>&1; }

need() { has "$1" || fail "$1 is needed to $2" "install $1${3-}"; }

# absolute also reads the ~ that a shell leaves alone in --prefix=~/tools.
absolute() {
	case $1 in
	/*) printf '%s\n' "$1" ;;
	\~ | \~/*) printf '%s\n' "$HOME${1#?}" ;;
	*) printf '%s\n' "$PWD/${1#./}" ;;
	esac
}

parse_flags() {
	prefix='' repo='' from='' sum='' uninstall=''
	while [ $# -gt 0 ]; do
		flag=${1%%=*}
		case $1 in
		--uninstall) uninstall=yes ;;
		-h | --help) usage && exit ;;
		--prefix=* | --repo=* | --from=* | --sha256=*) set_flag "$flag" "${1#*=}" ;;
		--prefix | --repo | --from | --sha256) set_flag "$flag" "${2-}" && shift ;;
		*) fail "install.sh does not take $1" "see \`install.sh --help\`" ;;
		esac
		shift
	done
	[ -n "$prefix${HOME-}" ] || fail "HOME is not set" "name a folder with --prefix"
	prefix=$(absolute "${prefix:-$HOME/.local}")
	prefix=${prefix%/}
	binary=$prefix/bin/devtool
}

set_flag() {
	[ -n "$2" ] || fail "$1 needs a value" "see \`install.sh --help\`"
	case $1 in
	--prefix) prefix=$2 ;;
	--repo) repo=$(absolute "$2") ;;
	--from) from=$2 ;;
	--sha256) sum=$2 ;;
	esac
}

# each_extra ACTION calls ACTION FILE COMMAND... for each file that the binary prints.
each_extra() {
	"$1" "$prefix/share/bash-completion/completions/devtool" completion bash
	"$1" "$prefix/share/zsh/site-functions/_devtool" completion zsh
	"$1" "$prefix/share/fish/vendor_completions.d/devtool.fish" completion fish
	"$1" "$prefix/share/man/man1/devtool.1" man
}

write_extra() {
	file=$1
	shift
	if ! { "$binary" "$@" >"$scratch/extra" && mkdir -p "${file%/*}" && mv -f "$scratch/extra" "$file"; }; then
		printf 'warning: could not write %s\n' "$file" >&2
	fi
}

remove_file() {
	[ -e "$1" ] || [ -L "$1" ] || return 0
	rm -f "$1" || fail "cannot remove $1" "run this as the user who installed it"
	printf 'Removed %s\n' "$1"
	removed=yes
}

uninstall_all() {
	if [ -n "$repo" ]; then
		[ -x "$binary" ] || fail "there is no $binary to take the hooks out with" "install it again first, or give its --prefix"
		"$binary" -C "$repo" hooks uninstall
	fi
	removed=
	remove_file "$binary"
	each_extra remove_file
	if [ -z "$removed" ]; then
		printf 'devtool is not installed under %s.\n' "$prefix"
		return
	fi
	cat >&2 <<'EOF'
note: your settings and patterns were kept. Any hooks of devtool's that are left
  now stop each commit. To take them out of a repository, install again and use
  `install.sh --uninstall --repo DIR`, or `devtool hooks uninstall` there.
EOF
}

# build DIR
build() {
	if [ ! -f "$1/scripts/build.sh" ] || [ ! -d "$1/cmd/devtool" ]; then
		fail "${from:-$1} does not hold devtool's source" "name a release archive or devtool's git URL with --from"
	fi
	need "${GO:-go}" "build devtool" ", or name a release archive with --from"
	echo "Building devtool..." >&2
	GOOS='' GOARCH='' sh "$1/scripts/build.sh" "$built" || fail "the build failed" "it needs the Go version that go.mod names"
}

clone_and_build() {
	need git "clone $from"
	git clone --quiet --depth 1 --no-local -- "$from" "$scratch/source" ||
		fail "cannot clone $from" "give a git URL, or an archive that ends in .tar.gz or .zip"
	build "$scratch/source"
}

# fetch SOURCE FILE
fetch() {
	case $1 in
	http://* | https://*)
		if has curl; then
			curl -fsSL -o "$2" "$1"
		else
			need wget "download $1" " or curl"
			wget -q -O "$2" "$1"
		fi
		;;
	*) cp -- "${1#file://}" "$2" ;;
	esac
}

sha256() {
	if has sha256sum; then
		sha256sum
	elif has shasum; then
		shasum -a 256
	else
		need openssl "verify the archive" " or sha256sum"
		openssl dgst -sha256 -r
	fi
}

verify() {
	name=${from##*/}
	if [ -z "$sum" ]; then
		sums=${from%"$name"}checksums.txt
		fetch "$sums" "$scratch/sums" 2>/dev/null ||
			fail "cannot read $sums, so $name cannot be verified" "put it beside the archive, or give the checksum with --sha256"
		sum=$(tr -d '\r' <"$scratch/sums" | name=$name awk '$2 == ENVIRON["name"] || $2 == "*" ENVIRON["name"] { print $1; exit }')
		[ -n "$sum" ] || fail "$sums has no checksum for $name" "keep the archive's name, or give the checksum with --sha256"
	fi
	actual=$(sha256 <"$scratch/archive")
	[ "${actual%% *}" = "$(printf %s "$sum" | tr A-F a-f)" ] ||
		fail "the checksum of $name does not match; nothing was installed" "get the archive and its checksum again"
}

unpack() {
	fetch "$from" "$scratch/archive" || fail "cannot read $from" "check the path or URL"
	verify
	mkdir "$scratch/unpacked"
	case $from in
	*.zip) need unzip "unpack $from" && unzip -q "$scratch/archive" -d "$scratch/unpacked" ;;
	*) tar -xzf "$scratch/archive" -C "$scratch/unpacked" ;;
	esac || fail "cannot unpack $from" "get the archive again"
	for file in "$scratch"/unpacked/*/devtool "$scratch"/unpacked/*/devtool.exe; do
		if [ -f "$file" ]; then
			mv "$file" "$built"
			return
		fi
	done
	fail "$from holds no devtool binary" "use an archive that \`make dist\` made"
}

obtain() {
	case $from in
	*.tar.gz | *.tgz | *.zip)
		unpack
		return
		;;
	esac
	[ -z "$sum" ] || fail "--sha256 is for an archive" "name one with --from"
	here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
	if [ -n "$from" ]; then
		clone_and_build
	elif [ -f "$here/devtool" ] && [ -d "$here/completions" ]; then # this script came in an archive
		cp "$here/devtool" "$built"
	else
		build "$here"
	fi
}

install_all() {
	# The scratch folder is beside the binary, so that one rename replaces it:
	# a hook that fires meanwhile runs the old one or the new one, whole.
	{ mkdir -p "$prefix/bin" && scratch=$(mktemp -d "$prefix/bin/.devtool.XXXXXX"); } 2>/dev/null ||
		fail "cannot write to $prefix/bin" "choose another folder with --prefix"
	trap 'rm -rf "$scratch"' EXIT
	trap 'exit 2' HUP INT TERM
	[ ! -d "$binary" ] || fail "$binary is a folder" "move it away, or choose another --prefix"
	built=$scratch/devtool
	obtain
	chmod 755 "$built"
	version=$("$built" version 2>/dev/null) ||
		fail "that devtool does not run here; nothing was installed" "choose the archive for $(uname -sm)"
	mv -f "$built" "$binary"
	each_extra write_extra
	printf 'Installed %s as %s\n' "$version" "$binary"

	found=$(command -v devtool) || found=
	if [ -z "$found" ]; then
		printf "note: %s is not on your PATH; add this to your shell's profile:\n" "$prefix/bin" >&2
		printf '  export PATH="%s:%s"\n' "$prefix/bin" "\$PATH" >&2
	elif ! cmp -s "$found" "$binary"; then
		printf 'note: your PATH finds %s, not this one; put %s before it\n' "$found" "$prefix/bin" >&2
	fi
	[ -z "$repo" ] || "$binary" -C "$repo" init
}

parse_flags "$@"
if [ -n "$repo" ]; then
	need git "use --repo"
	git -C "$repo" rev-parse --git-dir >/dev/null 2>&1 || fail "$repo is not a git repository" "run \`git init\` there, or leave out --repo"
fi
if [ -n "$uninstall" ]; then
	uninstall_all
else
	install_all
fi
