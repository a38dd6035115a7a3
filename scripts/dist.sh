#!/bin/sh
# Makes release archives and their checksums: scripts/dist.sh DEVTOOL DIR OS/ARCH...
# DEVTOOL is a binary for this machine, which prints the completions and the man page.
set -eu

devtool=$1 dist=$2
shift 2
case $* in
*windows*) command -v zip >/dev/null || { echo "error: zip is needed for the Windows archives" >&2 && exit 2; } ;;
esac
mkdir -p "$dist"
dist=$(CDPATH='' cd -- "$dist" && pwd)
rm -f "$dist"/devtool_*.tar.gz "$dist"/devtool_*.zip "$dist/checksums.txt"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir -p "$scratch/common/completions" "$scratch/common/man"
"$devtool" completion bash >"$scratch/common/completions/devtool.bash"
"$devtool" completion zsh >"$scratch/common/completions/_devtool"
"$devtool" completion fish >"$scratch/common/completions/devtool.fish"
"$devtool" man >"$scratch/common/man/devtool.1"
"$devtool" config schema >"$scratch/common/devtool.schema.json"
cp -R LICENSE ./*.md docs install.sh "$scratch/common"

for platform; do
	os=${platform%/*} arch=${platform#*/}
	name=devtool_$(cat VERSION)_${os}_$arch
	echo "$name" >&2
	cp -R "$scratch/common" "$scratch/$name"
	if [ "$os" = windows ]; then
		GOOS=$os GOARCH=$arch scripts/build.sh "$scratch/$name/devtool.exe"
		(cd "$scratch" && zip -qrX "$dist/$name.zip" "$name")
	else
		GOOS=$os GOARCH=$arch scripts/build.sh "$scratch/$name/devtool"
		COPYFILE_DISABLE=1 tar -czf "$dist/$name.tar.gz" -C "$scratch" "$name"
	fi
done

cd "$dist"
if command -v sha256sum >/dev/null; then
	sha256sum devtool_*
else
	shasum -a 256 devtool_*
fi >checksums.txt
