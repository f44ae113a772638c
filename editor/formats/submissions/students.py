"""Tells from the names in a download whose each file is."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from editor.formats.files import natural_order
from editor.formats.submissions.entries import Entry
from editor.game.errors import InputError

CODE_SUFFIXES = (".py", ".pyw", ".ipynb")
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.S)
_CANVAS = re.compile(
    r"(?P<name>.+?)_(?P<late>LATE_)?(?P<id>\d+)_(?:\d+_(?P<file>.+)|(?:text|link)\.html)", re.S
)
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")
"""Canvas renames a second util.py to util-1.py, which its importer wouldn't find."""
_MOST_BYTES_PEEKED = 5_000_000
_TEACHERS_FILES = (".csv", ".html", ".md", ".json", ".xlsx")


@dataclass(slots=True)
class Student:
    name: str
    id: str = ""
    is_late: bool = False
    entries: list[Entry] = field(default_factory=list)


def students_in(entries: Sequence[Entry], name: str) -> list[Student]:
    """`name` is that of the folder or zip, in case it all is one student's work."""
    while (wrapper := _only_folder(entries)) and not _MOODLE.fullmatch(wrapper):
        entries, name = [e.at(*e.parts[1:]) for e in entries if e.parts[1:]], wrapper
    if _is_one_students(entries):
        return [one_student(entries, name)]
    found: dict[tuple[str, str], Student] = {}
    for entry in entries:
        top, *rest = entry.parts
        is_file = bool(entry.read) and not rest
        if match := _MOODLE.fullmatch(top) or (_CANVAS.fullmatch(top) if is_file else None):
            owner = Student(match["name"], match["id"], bool(match.groupdict().get("late")))
            rest = rest or [match["file"] or top]
        elif is_file and entry.suffix in _TEACHERS_FILES:
            continue
        else:
            owner, rest = Student(top.rsplit(".", 1)[0] if is_file else top), rest or [top]
        owner.name = unicodedata.normalize("NFC", owner.name)
        student = found.setdefault((owner.name, owner.id), owner)
        student.is_late |= owner.is_late
        if entry.read:
            if match and match.re is _CANVAS:
                rest = [_first_name(rest[0], top, entries)]
            student.entries.append(entry.at(*rest))
    return sorted(found.values(), key=lambda each: (natural_order(each.name), each.id))


def one_student(entries: Sequence[Entry], name: str) -> Student:
    match = _MOODLE.fullmatch(name)
    name, number = (match["name"], match["id"]) if match else (name, "")
    return Student(name, number, entries=[entry for entry in entries if entry.read])


def _first_name(file: str, top: str, entries: Sequence[Entry]) -> str:
    """Undoes Canvas's renaming, unless the student has another file of that name."""
    owner, plain = top.removesuffix(file).rsplit("_", 2)[0], _RESUBMITTED.sub("", file)
    names = (entry.parts[0] for entry in entries if entry.parts[0].startswith(f"{owner}_"))
    twins = sum(_RESUBMITTED.sub("", each).endswith(f"_{plain}") for each in names)
    return plain if twins == 1 else file


def _only_folder(entries: Sequence[Entry]) -> str | None:
    """Returns the one folder that holds everything, apart from files such as a list of grades."""
    work = [e for e in entries if e.parts[1:] or not (e.read and e.suffix in _TEACHERS_FILES)]
    tops = {entry.parts[0] for entry in work}
    has_files = any(entry.read and len(entry.parts) == 1 for entry in work)
    return tops.pop() if len(tops) == 1 and not has_files else None


def _may_be_a_submission(entry: Entry) -> bool:
    if entry.parts[0].lower().startswith(("solver", "test")) or not entry.read:
        return False
    is_script = entry.suffix in CODE_SUFFIXES and entry.size < _MOST_BYTES_PEEKED
    with suppress(InputError):
        return entry.suffix == ".zip" or (is_script and b"def solve" in entry.read())
    return False


def _is_one_students(entries: Sequence[Entry]) -> bool:
    """One student's folder has a solver at its top, and at most one other under another name."""
    solvers = [
        e
        for e in entries
        if e.suffix in CODE_SUFFIXES and e.parts[-1].lower().startswith("solver.")
    ]
    is_export = any(_MOODLE.fullmatch(e.parts[0]) or _CANVAS.fullmatch(e.parts[0]) for e in entries)
    if is_export or not solvers or any(len(e.parts) > 1 for e in solvers):
        return False
    return len({entry.parts[0] for entry in filter(_may_be_a_submission, entries)}) < 2
