#!/usr/bin/env bash
# Builds and runs two packages that depend on this one by a git URL, cold, with the manifest from docs/library.md.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A repository of its own holds the working tree, whatever is committed or checked out here.
git init --quiet --initial-branch main "$work/StrokeKit.git"
cp -R Package.swift Sources Tests Examples "$work/StrokeKit.git"
git -C "$work/StrokeKit.git" add --all
git -C "$work/StrokeKit.git" -c user.name=test -c user.email=test@example.com commit --quiet --message Snapshot
# SwiftPM is stricter with a version than with a branch, so the packages ask for one.
git -C "$work/StrokeKit.git" tag 1.0.0

first_swift_block() { awk '/^```swift/ { on = 1; next } on && /^```/ { exit } on' "$root/$1"; }

# Starts a package that uses the named products, and goes into it.
start() {
    local products
    products=$(printf '.product(name: "%s", package: "StrokeKit"),' "$@")
    mkdir -p "$work/$1-user/Sources/App"
    cd "$work/$1-user"
    first_swift_block docs/library.md |
        sed -e "s|https://example.com|file://$work|" -e 's|branch: "main"|from: "1.0.0"|' \
            -e "s|\.product([^)]*)|$products|" >Package.swift
}

start StrokeKit
first_swift_block README.md >Sources/App/main.swift
ln -s "$root/Examples" Examples
swift build --quiet --disable-dependency-cache -Xswiftc -warnings-as-errors
.build/debug/App >picture.svg
grep -q '<path' picture.svg
test -s flourish.stroke
echo "A package with StrokeKit and Foundation runs the README's example."

start StrokeCore StrokeRender
cp "$root/Examples/Journal/main.swift" Sources/App
swift build --quiet --disable-dependency-cache --product App -Xswiftc -warnings-as-errors
.build/debug/App journal.stroke 2 >picture.svg
grep -q '<path' picture.svg
if [[ $(readelf --dynamic .build/debug/App) =~ libxml2|libz\. ]]; then
    echo "The core and the renderer must not link ${BASH_REMATCH[0]}" >&2
    exit 1
fi
echo "A package with only StrokeCore and StrokeRender runs the journal, without libxml2 or zlib."
