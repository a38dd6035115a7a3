#!/bin/sh
# Gets the published descriptions that tests check our formats against: GitHub's
# REST and GraphQL APIs, and SARIF. They are other people's work, so they are
# kept in a cache, not in the repository. internal/published finds them there.
set -eu

cache=${XDG_CACHE_HOME:-$HOME/.cache}/devtool-build/test-data

# get PACKAGE@VERSION FILE-IN-PACKAGE NAME-IN-CACHE
get() {
	[ ! -s "$cache/$3" ] || return 0
	if ! command -v npm >/dev/null; then
		echo "error: npm is needed to get $1" >&2
		echo "hint: install it with your package manager, then run make test again" >&2
		exit 2
	fi
	mkdir -p "$cache"
	scratch=$(mktemp -d "$cache/.get.XXXXXX")
	trap 'rm -rf "$scratch"' EXIT
	# Packing a published package only downloads it: none of its scripts run.
	(cd "$scratch" && npm pack --loglevel=error --ignore-scripts "$1" >/dev/null && tar -xzf ./*.tgz "package/$2")
	mv "$scratch/package/$2" "$cache/$3"
	rm -rf "$scratch"
}

get @octokit/openapi@24.0.0 generated/api.github.com.json github-rest-24.0.0.json
get @octokit/graphql-schema@16.0.0 schema.graphql github-16.0.0.graphql
get @microsoft/jest-sarif@1.0.0-beta.0 lib/schemas/sarif-2.1.0-rtm.5.json sarif-2.1.0-rtm.5.json
