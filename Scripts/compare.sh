#!/usr/bin/env bash
# Races the release command against other tools, and prints the tables of docs/performance.md.
# Usage: Scripts/compare.sh [FOLDER]. Without a folder it uses the example drawings.
set -euo pipefail
folder=$(realpath "${1:-$(dirname "$0")/../Examples/Drawings}")
cd "$(dirname "$0")/.."

swift build -c release --product stroke >&2
tools=.build/compare-venv
if [[ ! -x $tools/bin/rmc ]]; then
  echo "Installing numpy, orjson, pcodec and rmc into $tools" >&2
  python3 -m venv "$tools"
  "$tools/bin/pip" install --quiet numpy orjson pcodec rmc
fi
PATH=$PWD/.build/release:$PWD/$tools/bin:$PATH python Scripts/compare.py "$folder" .build/speed.svg
echo "The chart is .build/speed.svg" >&2
