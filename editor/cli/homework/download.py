"""Opens what `mark` is given: a course system's zip, a folder, or one student's file."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

from editor.formats.atomic import cause
from editor.formats.submissions.entries import Entry, file_entry, folder_entries, zip_entries
from editor.formats.submissions.students import CODE_SUFFIXES, Student, one_student, students_in
from editor.game.errors import InputError

_IMPORTED = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, .]+))", re.MULTILINE)


def open_download(path: Path, out: Path, stack: ExitStack) -> list[Student]:
    """The students' files can be read until the stack is closed. `out` is no one's work."""
    try:
        if os.path.isdir(path):
            students = students_in(folder_entries(path, out.resolve()), path.resolve().name)
        elif path.suffix.lower() in CODE_SUFFIXES:
            students = [one_student(_with_its_helpers(path), path.stem)]
        elif os.path.isfile(path) and path.suffix.lower() != ".zip":
            raise InputError("it is no zip, folder, Python file or notebook")
        else:
            students = students_in(zip_entries(stack.enter_context(path.open("rb"))), path.stem)
    except OSError as error:
        raise InputError(cause(error)) from None
    if not students:
        raise InputError("it holds no submissions")
    return students


def _with_its_helpers(script: Path) -> list[Entry]:
    """Takes only what the script imports, since it may lie among a thousand downloads."""
    entries, names = [file_entry(script)], {script.stem}
    for entry in entries:
        if entry.read and entry.suffix in CODE_SUFFIXES:
            lines = entry.read().replace(b"\\n", b"\n").replace(b'"', b"")  # A notebook is JSON.
            words = b" ".join(b" ".join(found) for found in _IMPORTED.findall(lines))
            for name in sorted({word.decode() for word in re.findall(rb"\w+", words)} - names):
                names.add(name)
                if os.path.isfile(module := script.with_name(f"{name}.py")):
                    entries.append(file_entry(module))
                elif os.path.isdir(package := script.with_name(name)):
                    entries += (e.at(name, *e.parts) for e in folder_entries(package))
    return entries
