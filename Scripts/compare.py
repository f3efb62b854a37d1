"""Speed, size and memory of the `stroke` on the PATH beside its peers, on the drawings in a folder.

Usage: compare.py FOLDER CHART.svg. A race is left out if its peer is not installed or the folder has no file for it.
"""

import gzip
import json
import lzma
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray
from pcodec import ChunkConfig, standalone

Work = Callable[[], object]


class Race(NamedTuple):
    job: str
    arguments: list[str]
    peer: str
    peer_work: Work


def stroke(*arguments: str) -> bytes:
    return subprocess.run(["stroke", *arguments], check=False, capture_output=True).stdout


def program(*words: str) -> Work:
    return lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def is_read_by_rmc(page: str) -> bool:
    return subprocess.run(["rmc", "-t", "svg", page], check=False, capture_output=True).returncode == 0


def files_by_format(folder: str) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {}
    for record in map(json.loads, stroke("validate", "--json", folder).splitlines()):
        if record["status"] == "ok" and record["samples"]:
            files.setdefault(record["format"], []).append(record["file"])
    return files


def races(files: dict[str, list[str]]) -> Iterator[Race]:
    """Makes about 30 MB of rows from the folder's Quick, Draw! files, or else from all its ink."""
    sources = files.get("quickdraw") or [path for paths in files.values() for path in paths]
    rows = stroke("convert", *sources, "--timing", "natural", "--to", "quickdraw").splitlines()
    rows *= 1 + 30_000_000 // sum(map(len, rows))
    Path("rows.ndjson").write_bytes(b"\n".join(rows))
    stroke("convert", "rows.ndjson", "-o", "rows.stroke")
    stroke("convert", *["rows.ndjson"] * 4, "-o", "four.stroke")
    stroke("export", "rows.stroke", "-o", "pictures/")
    strokes = [line for row in rows for line in orjson.loads(row)["drawing"]]
    columns = [np.concatenate([line[channel] for line in strokes]).astype("f8") for channel in range(3)]
    packed = [standalone.simple_compress(column, ChunkConfig()) for column in columns]
    with open("lines.svg", "w") as picture:
        picture.write('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1500 1500">')
        for number, (x, y, _) in enumerate(strokes):
            points = " ".join(f"{across:g},{down:g}" for across, down in zip(x, y, strict=True))
            picture.write(f'<polyline id="p{number}" fill="none" stroke="black" points="{points}"/>\n')
        picture.write("</svg>")
    del strokes

    def parse() -> None:
        for row in rows:
            orjson.loads(row)

    def encode() -> None:
        parse()
        for column in columns:
            standalone.simple_compress(column, ChunkConfig())

    def decode() -> None:
        for chunk in packed * 4:
            standalone.simple_decompress(chunk)

    yield Race("Validate ndjson", ["validate", "rows.ndjson"], "orjson", parse)
    yield Race("ndjson to binary", ["convert", "rows.ndjson", "-o", "out/a.stroke"], "orjson + pcodec", encode)
    yield Race("Validate binary", ["validate", "four.stroke"], "pcodec", decode)
    yield Race("Batch to SVG", ["export", "rows.stroke", "-o", "out/"], "cp", program("cp", "-r", "pictures", "out"))
    if shutil.which("resvg"):
        peer = program("resvg", "--skip-system-fonts", "--query-all", "lines.svg")
        yield Race("Import SVG", ["convert", "lines.svg", "-o", "out/a.stroke"], "resvg", peer)
    if shutil.which("xmllint") and (inkml := files.get("inkml", [])[:5000]):
        yield Race(
            "Validate InkML", ["validate", *inkml], "xmllint", program("xmllint", "--noout", "--recover", *inkml)
        )
    if shutil.which("xournalpp") and "xopp" in files:
        book = max(files["xopp"], key=os.path.getsize)
        peer = program("xournalpp", "--create-img=out/a.svg", book)
        yield Race("Xournal++ to SVG", ["export", book, "-o", "out/"], "xournalpp", peer)
    pages = sorted(files.get("remarkable", []), key=os.path.getsize, reverse=True)
    if page := next(filter(is_read_by_rmc, pages), None):
        peer = program("rmc", "-t", "svg", "-o", "out/a.svg", page)
        yield Race("reMarkable to SVG", ["export", page, "-o", "out/a.svg"], "rmc", peer)


def milliseconds(work: Work, cores: int) -> float:
    shutil.rmtree("out", ignore_errors=True)
    os.mkdir("out")
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    start = time.perf_counter()
    work()
    elapsed = time.perf_counter() - start
    os.sched_setaffinity(0, allowed)
    return 1000 * elapsed


def print_speed(files: dict[str, list[str]], chart: Path) -> None:
    print("| Job | One core, ms | Two cores, ms | Peer | Peer, ms | Ratio |\n|---|--:|--:|---|--:|--:|")
    bars = []
    for race in races(files):
        turns = [(program("stroke", *race.arguments, "--jobs", str(cores)), cores) for cores in (1, 2)]
        rounds = [[milliseconds(*turn) for turn in [*turns, (race.peer_work, 2)]] for _ in range(11)]
        one, two, peer = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {race.job} | {one:.0f} | {two:.0f} | {race.peer} | {peer:.0f} | {peer / two:.1f}× |")
        bars.append((race, two, peer))
    shapes = []
    for row, (race, ours, peer) in enumerate(bars):
        shapes.append(f'<text x="140" y="{44 * row + 32}" text-anchor="end">{race.job}</text>')
        for top, value, color, name in ((12, ours, "#4b0082", "stroke"), (28, peer, "#b8b8c0", race.peer)):
            y, width = 44 * row + top, 340 * value / max(ours, peer)
            shapes.append(f'<rect x="150" y="{y}" width="{width:.1f}" height="14" fill="{color}"/>')
            shapes.append(f'<text x="{156 + width:.1f}" y="{y + 12}">{name}, {value:.0f} ms</text>')
    size = f'width="670" height="{44 * len(bars) + 12}"'
    root = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    chart.write_text("\n".join([root, f'<rect {size} fill="#fff"/>', *shapes, "</svg>\n"]))


def pcodec_size(samples: list[dict[str, list[float]]]) -> int:
    def narrowest(column: NDArray[Any]) -> NDArray[Any]:
        with np.errstate(invalid="ignore", over="ignore"):
            return next(fitted for kind in ("i4", "f4", "f8") if np.array_equal(fitted := column.astype(kind), column))

    names = sorted({name for columns in samples for name in columns})
    columns = [np.concatenate([stroke[name] for stroke in samples if name in stroke]).astype("f8") for name in names]
    columns.append(np.array([len(stroke["x"]) for stroke in samples], "f8"))
    return sum(len(standalone.simple_compress(narrowest(c), ChunkConfig(compression_level=12))) for c in columns)


def print_sizes(files: dict[str, list[str]]) -> None:
    print("\n| Source | Samples | As it is | gzip | xz | `.stroke` | Samples alone: pcodec | `.stroke` | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
    for name, paths in sorted(files.items()):
        document = json.loads(stroke("convert", *paths, "--to", "json"))
        bare = [{"strokes": [{"samples": s["samples"]} for s in d["strokes"]]} for d in document["drawings"]]
        samples = [line["samples"] for drawing in bare for line in drawing["strokes"]]
        Path("bare.json").write_text(json.dumps({"format": "stroke", "version": "1.0", "drawings": bare}))
        contents = [Path(path).read_bytes() for path in paths]
        source = b"".join(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data for data in contents)
        whole, alone = stroke("convert", *paths, "--to", "stroke"), stroke("convert", "bare.json", "--to", "stroke")
        sizes = [
            *map(len, (source, gzip.compress(source), lzma.compress(source), whole)),
            pcodec_size(samples),
            len(alone),
        ]
        count = sum(len(line["x"]) for line in samples)
        cells = " | ".join(f"{size / count:.2f}" for size in sizes)
        print(f"| {name} | {count:,} | {cells} | {sizes[-1] / sizes[-2]:.2f} |")


def print_memory() -> None:
    """Each row is cut down to its first stroke, so that a million of them make a file of modest size."""
    rows = [orjson.loads(row) for row in Path("rows.ndjson").read_bytes().splitlines()[:1000]]
    lines = [orjson.dumps(row | {"drawing": [[column[:30] for column in row["drawing"][0]]]}) + b"\n" for row in rows]
    jobs = {
        "ndjson to binary": "convert many.ndjson -o many.stroke",
        "Binary to JSON": "convert many.stroke -o many.json",
        "Validate JSON": "validate many.json",
        "Validate binary": "validate many.stroke",
        "Export to SVG files": "export many.stroke -o many/",
    }
    peaks: dict[str, list[str]] = {job: [] for job in jobs}
    for count in (100_000, 1_000_000):
        with open("many.ndjson", "wb") as file:
            file.writelines(lines[index % len(lines)] for index in range(count))
        for job, arguments in jobs.items():
            # GNU time starts the command from a small process, whose own memory would otherwise be counted.
            program("/usr/bin/time", "-o", "peak", "-f", "%M", "stroke", *arguments.split())()
            peaks[job].append(f"{int(Path('peak').read_text()) / 1000:.0f}")
        shutil.rmtree("many")
    print("\n| Peak memory, MB | 100,000 drawings | 1,000,000 drawings |\n|---|--:|--:|")
    for job, cells in peaks.items():
        print(f"| {job} | {' | '.join(cells)} |")


def main() -> None:
    files, chart = files_by_format(os.path.abspath(sys.argv[1])), Path(sys.argv[2]).resolve()
    if not files:
        sys.exit(f"{sys.argv[1]} holds no ink")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        print_speed(files, chart)
        print_sizes(files)
        if os.path.exists("/usr/bin/time"):
            print_memory()


if __name__ == "__main__":
    main()
