#!/bin/sh
# Checks the formatting, lint rules and types of the Python code.
set -eu
cd "$(dirname "$0")/.."
test/support/install-python.sh airflow-newest
bin="${XDG_CACHE_HOME:-$HOME/.cache}/zonda/airflow-newest/bin"
"$bin/ruff" format --check -q
"$bin/ruff" check -q
"$bin/mypy"
