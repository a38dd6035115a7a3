#!/bin/sh
# Runs devtool on its own repository: scripts/check-self.sh DEVTOOL
set -eu

devtool=$1
"$devtool" redact scan

# This runs on every change, while only a release must be on main with a clean tree.
skip=branch
if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
	echo "note: this clone is shallow, so the checks that read history are left out" >&2
	skip=$skip,duplicates,secrets,removals
else
	# The change is what this branch adds to main. Where it adds nothing, it is the last commit.
	base=$(git rev-parse --quiet --verify origin/main || git rev-parse --quiet --verify main || git rev-parse HEAD)
	if git merge-base --is-ancestor HEAD "$base"; then
		base=$(git rev-parse --quiet --verify HEAD^ || git rev-parse HEAD)
	fi
	"$devtool" check --offline --base "$base"
fi
"$devtool" release check --offline --ref HEAD --skip "$skip"
