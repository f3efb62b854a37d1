#!/usr/bin/env bash
# Unpacks the archive outside the checkout and does the main job with no toolchain, then installs and uninstalls.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

rm -f dist/stroke-*.tar.gz
make dist
tar -xzf dist/stroke-*.tar.gz -C "$work" --strip-components 1
if [[ $(ldd "$work/bin/stroke") =~ libswift|libFoundation|libdispatch ]]; then
    echo "The command still needs the toolchain's ${BASH_REMATCH[0]}" >&2
    exit 1
fi

stroke() { env -i -C "$work" PATH="$work/bin" stroke "$@"; }
stroke convert share/doc/stroke/Examples/Drawings -o all.stroke
stroke convert share/doc/stroke/Examples/Recipes/flourish.svg --rate 120 --brush speed -o word.stroke.json
stroke validate all.stroke word.stroke.json
stroke export all.stroke -o pictures/
stroke export word.stroke.json -o word.png
grep -q '<path' "$work/pictures/flourish.svg"
test -s "$work/word.png"

make install PREFIX="$work/a prefix"
cmp "$work/bin/stroke" "$work/a prefix/bin/stroke"
diff -r --exclude doc "$work/share" "$work/a prefix/share"
make uninstall PREFIX="$work/a prefix"
test -z "$(find "$work/a prefix" -type f)"
echo "The archive works by itself, and holds what is installed."
