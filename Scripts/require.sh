#!/usr/bin/env bash
# Installs those of the named Debian or Ubuntu packages that are missing, and says so.
# Usage: Scripts/require.sh PACKAGE...
set -euo pipefail

if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the next step fails, install your system's equivalent of: $*" >&2
    exit 0
fi

missing=()
for package; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i* ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi
echo "Installing missing system packages with apt-get: ${missing[*]}" >&2
"${apt[@]}" update
"${apt[@]}" install -y --no-install-recommends "${missing[@]}"
