#!/bin/sh
# Builds the Python package's wheel, installs it in a fresh environment outside the
# checkout, and there runs ruff, mypy and pytest. With the arguments "bench PROGRAM",
# it prints the package's rows of make bench instead.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${PYTHON:-python3}" -m venv "$work/env"
PATH=$work/env/bin:$PATH
export PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1
pip wheel --quiet --no-deps --wheel-dir "$work" ./python
pip install --quiet "$work"/life_torus-*.whl

if [ "${1:-}" = bench ]; then
	python python/bench.py "$2"
	exit
fi

pip install --quiet --requirement python/requirements-dev.txt
cd python
ruff check --no-cache .
ruff format --no-cache --check .
mypy --cache-dir "$work/mypy"
cd "$work"
pytest --quiet -p no:cacheprovider "$root/python/tests"
