#!/usr/bin/env bash
# For a researcher: a folder of InkML or Quick, Draw! files becomes one packed file, a list of rejects, a table for
# Python, and 28×28 bitmaps in a folder for each label.
# Usage: dataset.sh INPUT NEW-FOLDER
set -euo pipefail
input=${1:?the input is missing} output=${2:?the output folder is missing}
mkdir "$output"

# Status 1 is expected of a data set with bad files. If nothing could be written, the next command fails.
stroke convert "$input" -o "$output/all.stroke" --report "$output/report.jsonl" || (($? == 1))
stroke convert "$output/all.stroke" -o "$output/samples.csv"
sed -n '/"status":"failed"/p' "$output/report.jsonl" >"$output/rejects.jsonl"
stroke export "$output/all.stroke" -o "$output/bitmaps/" --name '{label}/{source}-{page}' --to png \
    --crop --width 28 --height 28 --padding 1 --line-width 1.5 --curve linear --color white --background black
