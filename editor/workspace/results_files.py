"""Finding and reading many results files, with none counted twice."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from editor.formats import files, results
from editor.formats.results import Attempt, Results
from editor.game.errors import InputError
from editor.game.pulse import Pulse, keep_going


@dataclass(frozen=True, slots=True)
class ResultsFile:
    path: Path
    results: Results


def _is_level(path: Path) -> bool:
    try:
        files.load(path)
    except InputError:
        return False
    return True


def _may_be_results(path: Path) -> bool:
    """Damage can take a file's mark away, and it must still be named."""
    return files.is_results(path) or (path.suffix.lower() == ".json" and not _is_level(path))


def leads_to_results(path: Path, expected: bool = False) -> bool:
    """A results file, or a folder with some and no level. `expected`: it came along with some."""
    if not os.path.isdir(path):
        return _may_be_results(path) if expected else files.is_results(path)
    found = False
    for each in filter(os.path.isfile, path.glob("*.json")):
        if files.is_results(each):
            found = True
        elif _is_level(each):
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


def read_all(
    paths: Iterable[Path], pulse: Pulse = keep_going
) -> tuple[list[ResultsFile], dict[Path, str]]:
    """Those that could be read, and what is wrong with each of the others."""
    read, problems = [], {}
    for given in paths:
        try:
            found = _in_folder(given) if os.path.isdir(given) else [given]
        except InputError as error:
            found, problems[given] = [], str(error)
        for path in found:
            pulse()
            try:
                read.append(ResultsFile(path, results.read(files.raw_bytes(path))))
            except InputError as error:
                problems[path] = str(error)
    return read, problems


def _became(early: Attempt, late: Attempt) -> bool:
    if early.outcome != "playing":
        return early == late
    same_start = early.grid == late.grid and late.moves.startswith(early.moves)
    return same_start and early.seconds <= late.seconds


def _contains(late: Results, early: Results) -> bool:
    """Whether `late` is `early`, or what that has grown into."""
    return (
        early.player == late.player
        and len(early.attempts) <= len(late.attempts)
        and all(map(_became, early.attempts, late.attempts))
    )


def without_copies(read: Sequence[ResultsFile]) -> tuple[list[ResultsFile], list[ResultsFile]]:
    """The files that count, and those whose attempts are all in one of them."""
    kept: list[ResultsFile] = []
    copies = []
    for file in read:
        if not file.results.attempts:
            continue
        if any(_contains(other.results, file.results) for other in kept):
            copies.append(file)
        else:
            earlier = [other for other in kept if _contains(file.results, other.results)]
            copies += earlier
            kept = [*(other for other in kept if other not in earlier), file]
    return kept, copies
