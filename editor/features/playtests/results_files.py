"""Finds and reads results files, and chats that hold results codes."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from editor.features.playtests.attempt_merging import ResultsFile
from editor.features.playtests.formats import results, results_code
from editor.formats import files
from editor.formats.reading import format_of
from editor.formats.source import Source
from editor.game.errors import InputError
from editor.game.pulse import Pulse, keep_going

_parsed = lru_cache(maxsize=512)(results.read)


def _is_level(path: Path) -> bool:
    try:
        files.load(path)
    except InputError:
        return False
    return True


def _may_be_results(path: Path) -> bool:
    """Returns True for results, and for other JSON that is no level and may be damaged results."""
    return files.is_for_a_feature(path) or (path.suffix.lower() == ".json" and not _is_level(path))


def leads_to_results(path: Path, expected: bool = False) -> bool:
    """Returns whether this is a results file, or a folder with results and no level.

    If results are `expected`, a JSON file that is no level counts too.
    """
    if not os.path.isdir(path):
        return _may_be_results(path) if expected else files.is_for_a_feature(path)
    found = False
    for each in filter(os.path.isfile, path.glob("*")):
        if files.is_for_a_feature(each):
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
    read, problems = [], {}
    for chosen in paths:
        try:
            found = _in_folder(chosen) if os.path.isdir(chosen) else [chosen]
        except InputError as error:
            found, problems[chosen] = [], str(error)
        for path in found:
            pulse()
            try:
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
