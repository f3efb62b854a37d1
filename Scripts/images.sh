#!/usr/bin/env bash
# Draws the README's pictures with the stroke command on the PATH.
# Usage: Scripts/images.sh FOLDER
set -euo pipefail
drawings=$(dirname "$0")/../Examples/Drawings

stroke export "$drawings/flourish.stroke.json" --style outline -o "$1/flourish.svg"
stroke export "$drawings/sprig.stroke" --style outline --width 260 -o "$1/sprig.svg"
stroke export "$drawings/sailboat.stroke.json" --style outline --width 260 -o "$1/sailboat.svg"
stroke export "$drawings/doodles.stroke.jsonl" --sheet --height 260 -o "$1/doodles.svg"
