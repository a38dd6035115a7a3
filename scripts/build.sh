#!/bin/sh
# Builds the binary: scripts/build.sh OUTPUT. GOOS and GOARCH choose the system.
set -eu

case $1 in
/*) output=$1 ;;
*) output=$PWD/$1 ;;
esac
CDPATH='' cd -- "$(dirname -- "$0")/.."

# An unpacked source archive may lie inside some other repository.
commit=
if [ -e .git ]; then
	commit=$(git describe --always --abbrev=12 --dirty --exclude='*' 2>/dev/null) || commit=
fi
CGO_ENABLED=0 GOWORK=off exec "${GO:-go}" build -trimpath -buildvcs=false -tags urfave_cli_no_docs \
	-ldflags "-s -w -X main.commit=$commit" -o "$output" ./cmd/devtool
