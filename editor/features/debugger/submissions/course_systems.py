"""Reads the names that Moodle and Canvas give to what a student hands in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from editor.features.debugger.submissions.entries import CODE_SUFFIXES, Entry

_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?", re.S
)
# Blackboard's names can hold two numbers too, and go on with "attempt" and a date.
_CANVAS_FILE = r"_(?:\d{3,}_(?!attempt_\d{4}-)(?P<file>.+)|(?:text|link)\.html)"
_CANVAS = re.compile(
    rf"(?P<name>[^A-Z ]+?)_(?P<late>(?:LATE|late)_)?(?P<id>\d+){_CANVAS_FILE}", re.S
)
_ANONYMOUS = re.compile(
    rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}})){_CANVAS_FILE}", re.S
)
_RESUBMITTED = re.compile(r"(?:-\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+(?=\.\w+$)")


@dataclass(frozen=True, slots=True)
class Label:
    system: str
    name: str
    id: str
    is_late: bool
    file: str
    """This is the student's own name for the file."""


def label_of(name: str, is_file: bool) -> Label | None:
    if match := _MOODLE.fullmatch(name):
        return Label("Moodle", match["name"], match["id"] or "", False, match["file"] or name)
    if is_file and (match := _ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)):
        file = match["file"] or name
        return Label("Canvas", match["name"], match["id"], bool(match["late"]), file)
    return None


def with_first_names(files: Sequence[Entry]) -> Iterator[Entry]:
    """Undoes Canvas's renaming of a second util.py to util-1.py, which no import would find."""
    names = [_RESUBMITTED.sub("", entry.parts[0]) for entry in files]
    uses = Counter(names)
    for entry, name in zip(files, names, strict=True):
        if name == entry.parts[0] or uses[name] > 1:
            yield entry
            continue
        yield entry.at(name)
        if entry.suffix not in (*CODE_SUFFIXES, ".zip"):
            yield entry  # The student may have called it level-1.json.
