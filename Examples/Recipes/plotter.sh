#!/usr/bin/env bash
# For a plotter or an animation: an SVG becomes timed samples, bare paths for a pen, and a four-second replay.
# Usage: plotter.sh PICTURE.svg OUTPUT-FOLDER
set -euo pipefail
picture=${1:?the picture is missing} output=${2:?the output folder is missing}
mkdir -p "$output"

stroke convert "$picture" --duration 4000 --rate 120 --precision 0.01 -o "$output/ink.stroke"
stroke convert "$output/ink.stroke" -o "$output/samples.csv"
stroke export "$picture" --style centerline -o "$output/plot.svg"
stroke export "$output/ink.stroke" --brush speed --animate -o "$output/replay.svg"
