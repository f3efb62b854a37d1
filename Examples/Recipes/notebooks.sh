#!/usr/bin/env bash
# For a note taker: each reMarkable or Xournal++ notebook in a folder becomes a PDF, and each page an SVG.
# Only notebooks that have changed are drawn again. Whatever is left out, such as typed text, is named.
# Usage: notebooks.sh NOTEBOOKS OUTPUT-FOLDER
set -euo pipefail
notebooks=${1:?the notebooks are missing} output=${2:?the output folder is missing}

stroke export "$notebooks" --update --to pdf -o "$output/"
stroke export "$notebooks" --update --style outline --name '{source}/page-{page}' -o "$output/"
