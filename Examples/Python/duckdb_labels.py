"""Counts the drawings, strokes and samples of each label with SQL. Usage: duckdb_labels.py INPUT..."""

import subprocess
import sys
import tempfile

import duckdb

QUERY = """
    WITH drawings AS (SELECT unnest(drawings) AS drawing FROM read_ndjson(?))
    SELECT drawing.metadata.label AS label, count(*), sum(len(drawing.strokes)),
           sum(list_sum([len(stroke.samples.x) FOR stroke IN drawing.strokes]))
    FROM drawings GROUP BY label ORDER BY label
"""

with tempfile.TemporaryDirectory() as folder:
    lines = f"{folder}/ink.stroke.jsonl"
    subprocess.run(["stroke", "convert", *sys.argv[1:], "-o", lines], check=True)
    print("label drawings strokes samples")
    for row in duckdb.execute(QUERY, [lines]).fetchall():
        print(*row)
