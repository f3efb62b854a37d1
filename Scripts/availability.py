#!/usr/bin/env python3
"""Fails if Sources uses an API that iOS 18 or macOS 15 lacks, which a build on Linux would not notice.

It compares the symbols in the index of a debug build with the availability that the toolchain's modules declare.
Linux's Foundation declares none that is newer, so there only APIs with a span in their type are caught.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST = {"iOS": (18, 0), "macOS": (15, 0)}
MODULES = ["Swift", "Synchronization", "Dispatch", "FoundationEssentials"]
# Mangled names of types. Float16 is old enough, but Intel Macs lack it.
UNWANTED_TYPES = re.compile(rb"s\d+(\w{0,10}Span|Float16)V")


def newer_symbols() -> Iterator[tuple[bytes, str]]:
    """Yields the identifier and name of each symbol that came after the oldest supported systems."""
    target = json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))["target"]["triple"]
    with tempfile.TemporaryDirectory() as folder:
        for module in MODULES:
            options = ["-module-name", module, "-target", target, "-output-dir", folder, "-skip-synthesized-members"]
            subprocess.run(["swift-symbolgraph-extract", *options], check=True)
        for graph in Path(folder).iterdir():
            for symbol in json.loads(graph.read_bytes())["symbols"]:
                for entry in symbol.get("availability", []):
                    since, oldest = entry.get("introduced"), OLDEST.get(entry.get("domain"))
                    if since and oldest and (since["major"], since.get("minor", 0)) > oldest:
                        yield symbol["identifier"]["precise"].encode(), ".".join(symbol["pathComponents"])


def indexed_symbols(source: Path) -> bytes:
    """Returns the index records of a source file. Its units tell the current records from stale ones."""
    store = ROOT / ".build/debug/index/store/v5"
    units = b"".join(unit.read_bytes() for unit in store.glob(f"units/{source.name}.o-*"))
    records = [record for record in store.glob(f"records/*/{source.name}-*") if record.name.encode() in units]
    if not records:
        sys.exit(f"{source.relative_to(ROOT)} is not in the index; run swift build first")
    return b"".join(record.read_bytes() for record in records)


def main() -> None:
    newer = dict(newer_symbols())
    if "Array.span" not in newer.values():
        sys.exit("this check needs Swift 6.2 or later, whose modules declare the newer APIs")
    sources = sorted(ROOT.glob("Sources/**/*.swift"))
    findings = []
    for source in sources:
        symbols = indexed_symbols(source)
        names = {name for identifier, name in newer.items() if identifier in symbols}
        names.update(name.decode() for name in UNWANTED_TYPES.findall(symbols))
        findings += [f"{source.relative_to(ROOT)}: {name} is not on every supported system" for name in sorted(names)]
    if findings:
        sys.exit("\n".join(findings))
    print(f"{len(sources)} files use none of the {len(newer)} APIs that are newer than iOS 18 or macOS 15.")


if __name__ == "__main__":
    main()
