#!/usr/bin/env bash
# Fails if an exported name of the last release has changed incompatibly. The
# release's API is a fixture, since a checkout may have no history. With the
# argument "record", it replaces that fixture with the checkout's own API.
set -euo pipefail
cd "$(dirname "$0")/.."

module=$(go list -m)
fixture=testdata/released/api.gz
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GOFLAGS=-trimpath

if [ "${1:-}" = record ]; then
	apidiff -m -w "$scratch/api" "$module"
	gzip -9n <"$scratch/api" >"$fixture"
	exit
fi

gzip -dc "$fixture" >"$scratch/api"
# apidiff passes over internal packages, and exits with 0 whatever it finds.
apidiff -m -incompatible "$scratch/api" "$module" >"$scratch/changes" 2>"$scratch/log" || {
	cat "$scratch/log" >&2
	exit 1
}
if [ -s "$scratch/changes" ]; then
	echo 'These changes would break programs written for the last release:' >&2
	cat "$scratch/changes" >&2
	exit 1
fi
