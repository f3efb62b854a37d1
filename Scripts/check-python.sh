#!/usr/bin/env bash
# Runs the Spark, DuckDB and NumPy examples on the six doodles, and checks what they give.
set -euo pipefail
cd "$(dirname "$0")/.."

make spark
PATH="$PWD/.build/venv/bin:$PWD/.build/debug:$PATH"
doodles=Examples/Drawings/doodles.stroke.jsonl

# Runs a command, which must succeed and print the text.
expect() {
    local output
    output=$("${@:2}")
    echo "$output"
    [[ $output == *"$1"* ]] || { echo "Expected: $1" >&2 && exit 1; }
}

expect "6 drawings, 12 strokes" stroke validate - < <(cat out/spark/ink/part-*)
expect "6 drawings, 12 strokes" stroke validate out/spark/pictures
expect "fish 1 3 87" python Examples/Python/duckdb_labels.py "$doodles"
expect "fish (87, 3) 3" python Examples/Python/numpy_arrays.py "$doodles"
