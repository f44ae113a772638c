"""Finds and reads results files, and chats that hold results codes."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from editor.features.playtests import chat_exports
from editor.features.playtests.attempt_merging import ResultsFile
from editor.features.playtests.formats import results, results_code
from editor.formats import files
from editor.formats.reading import format_of
from editor.formats.source import Source
from editor.game.errors import InputError
from editor.game.pulse import Pulse, keep_going

RECORD_NAME = ".invitation"
"""A live class's folder holds this beside its results, and on Windows it isn't hidden."""
_ONLY_A_RECORD = "it holds a class's address and no results; choose its folder"
_NO_CODE = (
    "its texts hold no results code, which starts with MDR1; "
    "if it holds levels, or codes in another kind of file, unpack or open it first"
)
_parsed = lru_cache(maxsize=512)(results.read)


def _is_level(path: Path) -> bool:
    try:
        files.load(path)
    except InputError:
        return False
    return True


def _may_be_results(path: Path) -> bool:
    """Returns True for results, and for other JSON that is no level and may be damaged results."""
    return _holds_results(path) or (path.suffix.lower() == ".json" and not _is_level(path))


def _holds_results(path: Path) -> bool:
    """A zip or a mail that can't be read may hold some, so it is reported and not passed over."""
    if not chat_exports.is_export(path):
        return files.is_for_a_feature(path)
    try:
        return any(_in_export(path))
    except InputError:
        return True


def _in_export(path: Path) -> tuple[list[ResultsFile], list[str]]:
    """Returns the results in a zip or a mail, and its damaged ones. Raises InputError."""
    read: dict[results.Results, ResultsFile] = {}  # A mail has its text twice, once as HTML.
    problems = []
    for name, data in chat_exports.texts_in(path):
        where = f"in {name}, " if name else ""
        chat = results_code.read_chat(Source(data).decoded.text)
        if chat == results_code.Chat() and results.KIND.encode() in data and name.endswith(".json"):
            try:
                read.setdefault(found := results.read(data), ResultsFile(path, found, 1))
            except InputError as error:
                problems.append(f"{where}{error}")
        for line, code in chat.codes:
            read.setdefault(code, ResultsFile(path, code, line))
        problems += [where + problem for problem in chat.problems]
    return list(read.values()), list(dict.fromkeys(problems))


def leads_to_results(path: Path, expected: bool = False) -> bool:
    """Returns whether this is a results file, or a folder with results and no level.

    If results are `expected`, a JSON file that is no level counts too.
    """
    if not os.path.isdir(path):
        if chat_exports.is_export(path) or path.name == RECORD_NAME:
            return True
        return _may_be_results(path) if expected else files.is_for_a_feature(path)
    found = False
    for each in filter(os.path.isfile, path.glob("*")):
        if files.is_for_a_feature(each) or each.suffix.lower() == ".eml":
            found = True
        elif each.suffix.lower() in files.SUFFIXES and _is_level(each):
            return False
    return found


def _in_folder(folder: Path) -> list[Path]:
    found = [
        path
        for path in folder.rglob("*")
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        if os.path.isfile(path) and _may_be_results(path)
    ]
    if not found:
        raise InputError("the folder holds no results files")
    return sorted(found, key=lambda path: files.natural_order(str(path)))


def read_live(paths: Iterable[Path]) -> Iterator[ResultsFile]:
    """Reads files that our server keeps rewriting. Those that haven't changed cost little."""
    for path in paths:
        with contextlib.suppress(InputError):
            yield ResultsFile(path, _parsed(files.raw_bytes(path)))


def read_all(
    paths: Iterable[Path], pulse: Pulse = keep_going
) -> tuple[list[ResultsFile], dict[Path, str]]:
    """Returns the files that could be read, and what is wrong with each of the others."""
    read, problems, given = [], {}, list(paths)
    for chosen in given:
        if chosen.name == RECORD_NAME:
            if len(given) == 1:
                problems[chosen] = _ONLY_A_RECORD
            continue
        try:
            found = _in_folder(chosen) if os.path.isdir(chosen) else [chosen]
        except InputError as error:
            found, problems[chosen] = [], str(error)
        for path in found:
            pulse()
            try:
                if chat_exports.is_export(path):
                    inside, damaged = _in_export(path)
                    read += inside
                    if damaged or not inside:
                        problems[path] = "; ".join(damaged) or _NO_CODE
                    continue
                if not is_chat(data := files.raw_bytes(path)):
                    read.append(ResultsFile(path, results.read(data)))
                    continue
                chat = results_code.read_chat(Source(data).text)
                read += (ResultsFile(path, code, line) for line, code in chat.codes)
                if chat.problems:
                    problems[path] = "; ".join(chat.problems)
            except InputError as error:
                problems[path] = str(error)
    return read, problems


def is_chat(data: bytes) -> bool:
    """Tells whether the file has results codes, and is no level that merely mentions one."""
    try:
        return format_of(Source(data)) is results_code.FORMAT
    except InputError:
        return False
