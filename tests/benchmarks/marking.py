"""Marks a class of 100, made of right, faulty and cheating work, by the real command."""

import csv
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from tests.benchmarks.figures import Figure
from tests.features.homework import samples

STUDENTS = 100


def _as_canvas_names_it(student):
    return re.sub(r"[^a-z0-9]", "", student.lower())


def measure():
    described, ranges = samples.second_class()
    expected = {_as_canvas_names_it(student): each for student, each in ranges.items()}
    files = {
        re.sub(r"^[^_]*", lambda student: _as_canvas_names_it(student[0]), name): source
        for name, source in described.items()
    }
    single = [name for name in files if name.endswith("_solver.py")]
    for number, name in enumerate(islice(cycle(single), STUDENTS - len(expected)), 400):
        files[f"again{number}_{number}_9{number}_solver.py"] = files[name]
        expected[f"again{number}"] = expected[name.split("_")[0]]
    with tempfile.TemporaryDirectory() as folder:
        (download := Path(folder, "class.zip")).write_bytes(samples.zipped(files))
        began = time.monotonic()
        command = [sys.executable, "-m", "editor", "mark", download, "--out", folder, "--seed=0"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds = time.monotonic() - began
        with Path(folder, "marks.csv").open(encoding="utf-8-sig") as table:
            points = {row["name"]: row["points"] for row in csv.DictReader(table)}
    wrong = [name for name in expected if not samples.is_as_expected(points[name], expected[name])]
    yield Figure(f"Marking {len(points)} submissions", seconds, "s", at_most=120)
    yield Figure(f"Marks outside their expected range {wrong or ''}", len(wrong), "", at_most=0)
