"""Converts and renders a partitioned data set, with one `stroke` process for each partition.

Usage: spark-submit spark_job.py INPUT OUTPUT

INPUT is a file, folder or pattern with a drawing on each line: Quick, Draw! ndjson or StrokeKit JSON Lines.
OUTPUT/ink gets JSON Lines, fitted to a box, and OUTPUT/pictures an SVG for each drawing. On a cluster, every worker
needs `stroke` on its PATH and OUTPUT on a shared file system.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyspark import SparkContext


def stroke(lines: Iterable[str], command: str, *options: str) -> Iterator[str]:
    """Runs lines through the command. Unlike `RDD.pipe`, it passes over an empty partition, which is not ink."""
    with tempfile.TemporaryFile() as partition:
        partition.writelines(f"{line}\n".encode() for line in lines)
        if partition.tell() == 0:
            return
        partition.seek(0)
        # Spark already runs a task on each core.
        arguments = ["stroke", command, "-", "--jobs", "1", "--quiet", *options]
        with subprocess.Popen(arguments, stdin=partition, stdout=subprocess.PIPE, encoding="utf-8") as process:
            yield from (line.rstrip("\n") for line in process.stdout or [])
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, arguments)


def main(source: str, output: Path) -> None:
    def convert(lines: Iterable[str]) -> Iterator[str]:
        return stroke(lines, "convert", "--fit", "256x256", "--precision", "0.1", "--to", "jsonl")

    def render(index: int, lines: Iterable[str]) -> Iterator[str]:
        # Names are unique within one process, so each partition has its own.
        name = f"{{label}}/{index}-{{id}}"
        return stroke(lines, "export", "--padding", "8", "--name", name, "-o", f"{output}/pictures/")

    with SparkContext(appName="StrokeKit example") as spark:
        ink = spark.textFile(source, minPartitions=8).mapPartitions(convert).cache()
        ink.saveAsTextFile(f"{output}/ink")
        ink.mapPartitionsWithIndex(render).count()
        print(f"{ink.count()} drawings in {ink.getNumPartitions()} partitions are in {output}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]).resolve())
