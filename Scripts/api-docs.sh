#!/usr/bin/env bash
# Builds the API reference of the public modules into out/api, and fails on any warning.
set -euo pipefail
cd "$(dirname "$0")/.."

graphs=.build/symbol-graphs
read -ra swift_flags <<<"${SWIFT_FLAGS:-}"
swift build --target StrokeKit "${swift_flags[@]}"
products=$(swift build --show-bin-path)
read -ra xml_flags < <(pkg-config --cflags libxml-2.0)
rm -rf "$graphs"
mkdir -p out/api

for module in StrokeCore StrokeRender StrokeKit; do
    mkdir -p "$graphs/$module"
    swift-symbolgraph-extract -module-name "$module" -target "$(basename "$(dirname "$products")")" \
        -I "$products/Modules" -I Sources/CLibXML2 -I Sources/CZlib "${xml_flags[@]}" \
        -emit-extension-block-symbols -skip-protocol-implementations -output-dir "$graphs/$module"
    docc convert "docs/api/$module.docc" --additional-symbol-graph-dir "$graphs/$module" \
        --fallback-bundle-identifier "$module" --warnings-as-errors --output-path "out/api/$module.doccarchive"
    echo "out/api/$module.doccarchive"
done
