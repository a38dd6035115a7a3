#!/bin/sh
# Runs devtool on its own repository: scripts/check-self.sh DEVTOOL
set -eu

devtool=$1
"$devtool" redact scan

# The change is what this branch adds to main; on main itself, the last commit.
head=$(git rev-parse HEAD)
base=$(git merge-base HEAD origin/main 2>/dev/null) || base=$head
if [ "$base" = "$head" ]; then
	base=$(git rev-parse --quiet --verify HEAD^) || base=$head
fi
"$devtool" checklist removal --base "$base"

# This runs on every change, while only a release must be on main with a clean tree.
skip=branch
if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
	echo "note: this clone is shallow, so the gates that read history are left out" >&2
	skip=$skip,duplicates,secrets,removals
fi
"$devtool" release check --offline --ref HEAD --skip "$skip"
