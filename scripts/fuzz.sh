#!/bin/sh
# Runs each fuzz target in turn for that long, and stops at the first failure, whose
# input go test saves under the package's testdata/fuzz. Run it as `make fuzz`.
set -eu
cd "$(dirname "$0")/.."
duration=${1:-2m}

git grep -E -o '^func Fuzz[A-Za-z0-9]+' -- '*_test.go' | while IFS=: read -r file declaration; do
	target=${declaration#func }
	echo "$file: $target"
	go test "./$(dirname "$file")" -run '^$' -fuzz "^$target\$" -fuzztime "$duration" </dev/null
done
