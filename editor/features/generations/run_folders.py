"""Reads a benchmark experiment's `iter_N/chromosome_M.json` files while they are written."""

import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from editor.formats import files
from editor.formats.atomic import cause
from editor.formats.gathering import GENERATION_FOLDER
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Targets
from editor.game.pulse import Pulse, keep_going
from editor.game.variants import Variant

_CHROMOSOME = re.compile(r"chromosome_[0-9]+\.json")
_FILES_AT_ONCE = 100  # More would take the window a whole frame to receive.

Stamp = tuple[int, int, int]
"""A stamp is the number of a folder's chromosomes, and the sums of their sizes and times."""


@dataclass(frozen=True, slots=True)
class GenerationFolder:
    name: str
    stamp: Stamp
    names: tuple[str, ...]
    """These name the files that could be read."""
    grids: tuple[Grid, ...]
    targets: tuple[Targets | None, ...]
    fits: Counter[Variant]
    """This counts, for each variant, the files that it could have scored."""
    problems: tuple[str, ...]

    @property
    def number(self) -> int:
        return int(self.name.removeprefix("iter_"))


@dataclass(frozen=True, slots=True)
class FolderChanges:
    present: tuple[str, ...]
    read: tuple[GenerationFolder, ...]
    resume: int
    """The next scan starts at this index. It is 0 once every folder has been scanned."""


def _named(folder: Path, pattern: re.Pattern[str]) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return [entry for entry in entries if pattern.fullmatch(entry.name)]


def is_run(folder: Path) -> bool:
    try:
        generations = (Path(each) for each in _named(folder, GENERATION_FOLDER) if each.is_dir())
        return any(_named(each, _CHROMOSOME) for each in generations)
    except (OSError, ValueError):
        return False


def read_changes(
    run: Path, known: Mapping[str, Stamp], start: int, pulse: Pulse = keep_going
) -> FolderChanges:
    """Reads the next few generation folders, from index `start`, whose stamps have changed."""
    try:
        names = [each.name for each in _named(run, GENERATION_FOLDER) if each.is_dir()]
    except OSError as error:
        raise InputError(cause(error)) from None
    present = tuple(sorted(names, key=files.natural_order))
    read: list[GenerationFolder] = []
    for index, name in enumerate(present[start:], start):
        pulse()
        if sum(each.stamp[0] for each in read) >= _FILES_AT_ONCE:
            return FolderChanges(present, tuple(read), index)
        if folder := _read_if_changed(run / name, known.get(name), pulse):
            read.append(folder)
    return FolderChanges(present, tuple(read), 0)


def _read_if_changed(folder: Path, known: Stamp | None, pulse: Pulse) -> GenerationFolder | None:
    """Reads a changed folder. It is stamped first, so a file finished meanwhile is read again."""
    problems = []
    try:
        stats = {entry.name: entry.stat() for entry in _named(folder, _CHROMOSOME)}
    except OSError as error:
        stats, problems = {}, [f"{folder.name}: {cause(error)}"]
    sizes = sum(each.st_size for each in stats.values())
    stamp = len(stats), sizes, sum(each.st_mtime_ns for each in stats.values())
    if stamp == known:
        return None
    levels, fits = {}, Counter[Variant]()
    for name in sorted(stats, key=files.natural_order):
        pulse()
        try:
            loaded = files.load(folder / name)
        except InputError as error:
            problems.append(f"{folder.name}/{name}: {error}")
            continue
        levels[name] = loaded.level
        stated = () if loaded.variant_assumed else (loaded.level.variant,)
        fits.update(loaded.fitting_by_level[0] or stated)
    grids = tuple(level.grid for level in levels.values())
    targets = tuple(level.targets for level in levels.values())
    return GenerationFolder(
        folder.name, stamp, tuple(levels), grids, targets, fits, tuple(problems)
    )
