"""Keeps, beside the table of marks, the seed and what `mark` last wrote for each student."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from editor.features.debugger.submissions.students import Student
from editor.features.debugger.submissions.unpacking import MOST_BYTES
from editor.formats import files
from editor.game.errors import InputError


@dataclass(slots=True)
class Known:
    """A student who has been marked into this folder."""

    name: str
    id: str
    row_name: str
    """This differs from `name` for a namesake without an id."""
    page: str = ""
    place: str = ""
    """This and `work` are digests of where the work lay and of its files."""
    work: str = ""
    written: dict[str, str] = field(default_factory=dict)
    """A cell that differs from this has been edited."""
    earlier_points: str = ""


@dataclass(slots=True)
class MarksRecord:
    seed: int | None = None
    students: list[Known] = field(default_factory=list)

    def encoded(self) -> bytes:
        return json.dumps({"format_version": 1, **asdict(self)}, indent=1).encode()


def read_record(path: Path) -> MarksRecord:
    if not os.path.lexists(path):
        return MarksRecord()
    try:
        stored = json.loads(files.whole_bytes(path))
        return MarksRecord(int(stored["seed"]), [Known(**each) for each in stored["students"]])
    except (ValueError, KeyError, TypeError):
        raise InputError(
            "it is damaged; restore it, or delete it and give the class's seed with --seed"
        ) from None


def place_digest(download: Path, student: Student) -> str:
    place = os.path.abspath(download.joinpath(*student.place))  # noqa: PTH100
    return hashlib.sha256(os.fsencode(place)).hexdigest()[:16]


def work_digest(student: Student) -> str:
    digest = hashlib.sha256()
    for entry in sorted(student.entries, key=lambda entry: entry.parts):
        digest.update(ascii((entry.parts, entry.size)).encode())
        if entry.read and entry.size <= MOST_BYTES:
            with suppress(InputError):
                digest.update(entry.read())
    return digest.hexdigest()[:16]
