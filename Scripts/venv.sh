#!/usr/bin/env bash
# Installs Python requirements into .build/venv, which it creates if need be.
# Usage: Scripts/venv.sh REQUIREMENTS...
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! -x .build/venv/bin/pip ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || Scripts/require.sh python3-venv
    python3 -m venv .build/venv
fi
for requirements; do
    echo "Installing $requirements into .build/venv" >&2
    .build/venv/bin/pip install --quiet --disable-pip-version-check -r "$requirements"
done
