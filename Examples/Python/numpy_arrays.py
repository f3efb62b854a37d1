"""Streams any ink into arrays of x, y and pen lifts, as sequence models take them. Usage: numpy_arrays.py INPUT..."""

import json
import subprocess
import sys

import numpy as np

command = ["stroke", "convert", *sys.argv[1:], "--fit", "1x1", "--to", "jsonl"]
print("label shape lifts")
with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
    for line in process.stdout or []:
        for drawing in json.loads(line)["drawings"]:
            strokes = [np.empty((0, 3))]
            for stroke in drawing["strokes"]:
                x, y = stroke["samples"]["x"], stroke["samples"]["y"]
                strokes.append(np.column_stack([x, y, np.arange(len(x)) == len(x) - 1]))
            points = np.concatenate(strokes)
            print(drawing.get("metadata", {}).get("label"), points.shape, int(points[:, 2].sum()))
sys.exit(process.returncode)
