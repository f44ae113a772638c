"""Marks one piece of work, as the command's workers do."""

import io
import tempfile
from pathlib import Path
from unittest.mock import patch

from editor.features.debugger.submissions.entries import zip_entries
from editor.features.debugger.submissions.unpacking import unpack
from editor.features.homework import marker
from editor.features.homework.rubric import read_rubric
from tests.corpus import DATA
from tests.features.homework import samples

HANDOUT = (samples.SHIPPED / "README.md").read_text()
RUBRIC = read_rubric(HANDOUT)


def marked(files, rubric=RUBRIC, sets=None, shrinks=False):
    """`files` is a script's text, or a dictionary of files. Shrinking a failure takes longest."""
    files = files if isinstance(files, dict) else {"solver.py": files}
    entries = zip_entries(io.BytesIO(samples.zipped(files)))
    work = unpack(entries, Path(tempfile.mkdtemp(dir=".")).resolve() / "work")
    breaking = marker.breaking_level if shrinks else lambda seen: None
    with patch.object(marker, "breaking_level", breaking):
        return marker.Marker(tuple(sets or samples.few_sets()), rubric).mark(work)


def marked_briefly(files):
    return marked(files, sets=samples.two_levels())


def marked_case(name, **options):
    top = DATA / "marking" / "class" / name
    paths = (path for path in top.rglob("*.*") if path.suffix != ".pyc")
    return marked({x.relative_to(top).as_posix(): x.read_bytes() for x in paths}, **options)
