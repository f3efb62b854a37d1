#!/usr/bin/env bash
# For a backend: an uploaded signature_pad JSON becomes a PNG that holds its shape and nothing else.
# Usage: signature.sh <UPLOAD >PICTURE.png
# A bad upload gives exit status 1, no picture, and a stable error code on standard error.

exec stroke export - --uploads --from signature-pad --to png --crop --padding 8 --width 600 --color navy
