"""Opens what `mark` or `compare` is given: a zip, a folder, or one student's file."""

import argparse
import os
from collections.abc import Collection
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from editor.cli.output import relay
from editor.features.debugger.submissions.course_systems import label_of
from editor.features.debugger.submissions.entries import (
    CODE_SUFFIXES,
    Entry,
    file_entry,
    folder_entries,
    zip_entries,
)
from editor.features.debugger.submissions.scripts import with_imports
from editor.features.debugger.submissions.students import (
    LAYOUTS,
    Roster,
    Student,
    one_student,
    roster_of,
)
from editor.formats.atomic import cause
from editor.game.errors import InputError
from editor.game.words import counted, displayable


def add_students_option(parser: argparse.ArgumentParser) -> None:
    meaning = "say that each file or each folder is a student's, or that all is one student's"
    parser.add_argument("--students", choices=LAYOUTS, help=meaning)


def open_download(
    path: Path, layout: str | None, stack: ExitStack, ignored: Collection[Path] = ()
) -> list[Student]:
    """Finds and prints the students, whose files can be read until the stack is closed."""
    try:
        roster = _roster(path, layout, stack, ignored)
    except OSError as error:
        raise InputError(cause(error)) from None
    if not roster.students:
        raise InputError("it holds no submissions" + (f" as {layout}" if layout else ""))
    names = ", ".join(f"{x.name} ({x.id})" if x.id else x.name for x in roster.students)
    found = counted(len(roster.students), "student")
    relay(displayable(f"Found {found} in {path} ({roster.layout}): {names}."))
    if roster.left_out:
        relay(displayable(f"Left out, as no student's: {', '.join(roster.left_out)}."))
    return roster.students


def _roster(path: Path, layout: str | None, stack: ExitStack, ignored: Collection[Path]) -> Roster:
    if os.path.isdir(path):
        name = Path(os.path.abspath(path)).name  # noqa: PTH100 (A link keeps its own name.)
        return roster_of(folder_entries(path, [each.resolve() for each in ignored]), name, layout)
    path.stat()
    if not layout and (owner := _owner(path.name)):
        theirs = [file_entry(each) for each in path.parent.iterdir() if _owner(each.name) == owner]
        return roster_of(theirs, path.stem, layout)
    if path.suffix.lower() in CODE_SUFFIXES:
        # Only what it imports is taken, since it may lie among a thousand downloads.
        return one_student(with_imports(file_entry(path), partial(_module, path.parent)), path.stem)
    if path.suffix.lower() != ".zip":
        raise InputError("it is no zip, folder, Python file or notebook")
    return roster_of(zip_entries(stack.enter_context(path.open("rb"))), path.stem, layout)


def _owner(file: str) -> tuple[str, str] | None:
    """Returns the name and id that a course system has put before the name of a script."""
    label = label_of(file, is_file=True) if file.lower().endswith(CODE_SUFFIXES) else None
    return (label.name, label.id) if label else None


def _module(folder: Path, name: str) -> list[Entry]:
    if os.path.isfile(folder / f"{name}.py"):
        return [file_entry(folder / f"{name}.py")]
    if os.path.isdir(folder / name):
        return [entry.at(name, *entry.parts) for entry in folder_entries(folder / name)]
    return []
