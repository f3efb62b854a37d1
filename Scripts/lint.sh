#!/usr/bin/env bash
# Checks the style of all Swift, shell and Python code, and the JSON examples against the schema.
set -euo pipefail
cd "$(dirname "$0")/.."

command -v shellcheck >/dev/null || Scripts/require.sh shellcheck
Scripts/venv.sh Scripts/requirements.txt Examples/Python/requirements.txt
PATH="$PWD/.build/venv/bin:$PATH"

set -x
swift format lint --strict --parallel --recursive Package.swift Sources Tests Examples
shellcheck .ci/run Scripts/*.sh Examples/Recipes/*.sh
ruff check --no-cache --line-length 120 --extend-select B,E,I,UP Scripts Examples
ruff format --no-cache --line-length 120 --check Scripts/*.py Examples/Python/*.py
mypy --config-file Scripts/mypy.ini Scripts Examples/Python
check-jsonschema --schemafile Spec/stroke.schema.json Examples/Drawings/*.stroke.json Spec/vectors/valid/*.stroke.json
